package wakeline.connection.setup;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import wakeline.desktop.keychain.MemorySecretStore;
import wakeline.desktop.keychain.SecretStore;

/**
 * A view of the keychain in which some secrets are replaced, so that a test or a failed save leaves
 * a working sign-in as it was. Other keys go straight to the keychain, so a refresh token that
 * rotates during a test is not lost. Set up the keys before any other thread has this object.
 */
final class StagedSecrets implements SecretStore {
  private final SecretStore real;
  private final SecretStore staged = new MemorySecretStore();
  private final Set<String> replaced = new HashSet<>();

  private final Map<String, String> inherited = new HashMap<>();

  StagedSecrets(SecretStore real) {
    this.real = real;
  }

  /** Hides the key's real value. */
  void replace(String key) {
    replaced.add(key);
  }

  /** Lets the key stand for an older one, whose value a commit copies. */
  void inherit(String key, String olderKey) {
    inherited.put(key, olderKey);
  }

  void commit() throws IOException {
    for (String key : Stream.concat(replaced.stream(), inherited.keySet().stream()).toList()) {
      Optional<String> value = get(key).filter(it -> !it.isEmpty());
      if (value.isPresent()) {
        real.put(key, value.get());
      } else {
        real.remove(key);
      }
    }
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    return storeOf(key).get(inherited.getOrDefault(key, key));
  }

  @Override
  public void put(String key, String value) throws IOException {
    storeOf(key).put(inherited.getOrDefault(key, key), value);
  }

  @Override
  public void remove(String key) throws IOException {
    storeOf(key).remove(inherited.getOrDefault(key, key));
  }

  @Override
  public boolean isPersistent() {
    return real.isPersistent();
  }

  private SecretStore storeOf(String key) {
    return replaced.contains(key) ? staged : real;
  }
}
