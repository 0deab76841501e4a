package wakeline.hermes.auth;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.keychain.SecretStore;
import wakeline.hermes.rest.StoredSignIn;
import wakeline.io.Errors;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * One sign-in's entry in the keychain. A keychain that fails is a passing trouble, never a missing
 * sign-in. Callers hold the {@link SignInLock} for everything but {@link #known} and {@link #peek}.
 */
final class SignInStore {
  private final SecretStore secrets;
  private final String key;

  /** Spares each request a trip to the keychain, which may have been locked since. */
  private volatile Optional<StoredSignIn> known = Optional.empty();

  private volatile @Nullable Unsaved unsaved;

  /** A change that the keychain did not take. The gateway has already acted on it. */
  private record Unsaved(Optional<StoredSignIn> before, Optional<StoredSignIn> after) {}

  SignInStore(SecretStore secrets, String key) {
    this.secrets = secrets;
    this.key = key;
  }

  /** What was last read or saved here. Another process may have replaced it. */
  Optional<StoredSignIn> known() {
    return known;
  }

  /** What the keychain holds now. */
  Optional<StoredSignIn> peek() throws ConnectFailureException {
    try {
      return secrets.get(key).flatMap(StoredSignIn::decode);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Reads the keychain, and makes up for a failed save unless the entry has since moved on. */
  Optional<StoredSignIn> reload() throws ConnectFailureException {
    Optional<StoredSignIn> stored = peek();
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

  /**
   * Records a change that can be made again, as the user's can. If that fails, nothing has changed.
   */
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
      throw failure(e);
    }
  }

  private static ConnectFailureException failure(IOException e) {
    return new ConnectFailureException(ConnectFailure.network(Errors.message(e)));
  }
}
