package wakeline.hermes.auth;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.keychain.SecretStore;
import wakeline.io.Errors;
import wakeline.net.ConnectFailureException;

/**
 * Stores one sign-in in the keychain. A keychain error is a transient failure, never a missing
 * sign-in. Callers hold the {@link SignInLock} for everything but {@link #known}.
 */
final class SignInStore {
  private final SecretStore secrets;
  private final String key;

  /** Caches the entry, so that requests work even if the keychain has been locked since. */
  private volatile Optional<StoredSignIn> known = Optional.empty();

  private volatile @Nullable Unsaved unsaved;

  /** Holds a change that the gateway has made and that the keychain failed to save. */
  private record Unsaved(Optional<StoredSignIn> before, Optional<StoredSignIn> after) {}

  SignInStore(SecretStore secrets, String key) {
    this.secrets = secrets;
    this.key = key;
  }

  /** Returns what was last read or saved here. Another process may have replaced it. */
  Optional<StoredSignIn> known() {
    return known;
  }

  private Optional<StoredSignIn> read() throws ConnectFailureException {
    try {
      return secrets.get(key).flatMap(StoredSignIn::decode);
    } catch (IOException e) {
      throw new ConnectFailureException(Errors.message(e));
    }
  }

  /** Reads the keychain, and repeats a failed save unless the entry has changed since. */
  Optional<StoredSignIn> reload() throws ConnectFailureException {
    Optional<StoredSignIn> stored = read();
    Unsaved pending = unsaved;
    save(pending != null && pending.before().equals(stored) ? pending.after() : stored, stored);
    return known;
  }

  /** Records what the gateway did. If that fails, the next {@link #reload} tries again. */
  void advance(Optional<StoredSignIn> next) throws ConnectFailureException {
    Optional<StoredSignIn> before = known;
    unsaved = new Unsaved(before, next);
    known = Optional.empty();
    save(next, before);
  }

  /** Saves a change that the user can repeat. If the save fails, nothing has changed. */
  void replace(Optional<StoredSignIn> next) throws ConnectFailureException {
    write(next);
    settle(next);
  }

  private void save(Optional<StoredSignIn> next, Optional<StoredSignIn> stored)
      throws ConnectFailureException {
    if (!next.equals(stored)) {
      write(next);
    }
    settle(next);
  }

  private void settle(Optional<StoredSignIn> stored) {
    known = stored;
    unsaved = null;
  }

  private void write(Optional<StoredSignIn> signIn) throws ConnectFailureException {
    try {
      if (signIn.isPresent()) {
        secrets.put(key, signIn.get().encode());
      } else {
        secrets.remove(key);
      }
    } catch (IOException e) {
      throw new ConnectFailureException(Errors.message(e));
    }
  }
}
