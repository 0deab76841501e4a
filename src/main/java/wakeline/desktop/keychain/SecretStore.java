package wakeline.desktop.keychain;

import java.io.IOException;
import java.util.Optional;

/** Where tokens and passwords are kept. Calls may block, and fail with a sentence for the user. */
public interface SecretStore {

  Optional<String> get(String key) throws IOException;

  void put(String key, String value) throws IOException;

  void remove(String key) throws IOException;

  /** Whether a secret outlives this process. If not, the app must say so. */
  boolean isPersistent();
}
