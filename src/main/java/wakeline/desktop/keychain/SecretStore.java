package wakeline.desktop.keychain;

import java.io.IOException;
import java.util.Optional;

/** Keeps tokens and passwords. Calls may block, and fail with a message for the user. */
public interface SecretStore {

  Optional<String> get(String key) throws IOException;

  void put(String key, String value) throws IOException;

  void remove(String key) throws IOException;

  /** Returns whether a secret outlives this process. If not, the app must say so. */
  boolean isPersistent();
}
