package wakeline.hermes;

import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.desktop.keychain.SecretStore;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;

/**
 * One sign-in's entry in the keychain. A keychain that fails is a passing trouble, never a missing
 * sign-in. Callers hold the {@link SignInLock} for everything but {@link #known} and {@link #peek}.
 */
final class GrantStore {
  private final SecretStore secrets;
  private final String key;

  /** Spares each request a trip to the keychain, which may have been locked since. */
  private volatile Optional<Grant> known = Optional.empty();

  private volatile @Nullable Unsaved unsaved;

  /** A change that the keychain did not take. The gateway has already acted on it. */
  private record Unsaved(Optional<Grant> before, Optional<Grant> after) {}

  GrantStore(SecretStore secrets, String key) {
    this.secrets = secrets;
    this.key = key;
  }

  /** What was last read or saved here. Another process may have replaced it. */
  Optional<Grant> known() {
    return known;
  }

  /** What the keychain holds now. */
  Optional<Grant> peek() throws ConnectFailureException {
    try {
      return secrets.get(key).flatMap(Grant::decode);
    } catch (IOException e) {
      throw trouble(e);
    }
  }

  /** Reads the keychain, and makes up for a failed save unless the entry has since moved on. */
  Optional<Grant> reload() throws ConnectFailureException {
    Optional<Grant> stored = peek();
    Unsaved owed = unsaved;
    save(owed != null && owed.before().equals(stored) ? owed.after() : stored, stored);
    return known;
  }

  /** Records what the gateway did. If that fails, the next {@link #reload} tries again. */
  void advance(Optional<Grant> next) throws ConnectFailureException {
    Optional<Grant> before = known;
    unsaved = new Unsaved(before, next);
    known = Optional.empty();
    save(next, before);
  }

  /**
   * Records a change that can be made again, as the user's can. If that fails, nothing has changed.
   */
  void replace(Optional<Grant> next) throws ConnectFailureException {
    write(next);
    settle(next);
  }

  private void save(Optional<Grant> next, Optional<Grant> stored) throws ConnectFailureException {
    if (!next.equals(stored)) {
      write(next);
    }
    settle(next);
  }

  private void settle(Optional<Grant> stored) {
    known = stored;
    unsaved = null;
  }

  private void write(Optional<Grant> grant) throws ConnectFailureException {
    try {
      if (grant.isPresent()) {
        secrets.put(key, grant.get().encode());
      } else {
        secrets.remove(key);
      }
    } catch (IOException e) {
      throw trouble(e);
    }
  }

  private static ConnectFailureException trouble(IOException e) {
    return new ConnectFailureException(ConnectFailure.network(String.valueOf(e.getMessage())));
  }
}
