package wakeline.connection;

import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import wakeline.desktop.MemorySecrets;
import wakeline.desktop.Secrets;

/**
 * The keychain as it would be with some secrets replaced. A test, or a save that fails half way,
 * thus leaves a working sign-in as it was. Keys that are not replaced go straight through, so a
 * refresh token that rotates during a test is not lost.
 */
final class TrialSecrets implements Secrets {
  private final Secrets real;
  private final Secrets trial = new MemorySecrets();
  private final Set<String> replaced = new HashSet<>();

  TrialSecrets(Secrets real) {
    this.real = real;
  }

  /** Hides the key's real value. Call this before any other thread has the secrets. */
  void replace(String key) {
    replaced.add(key);
  }

  void commit() throws IOException {
    for (String key : replaced) {
      Optional<String> value = trial.get(key).filter(it -> !it.isEmpty());
      if (value.isPresent()) {
        real.put(key, value.get());
      } else {
        real.remove(key);
      }
    }
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    return home(key).get(key);
  }

  @Override
  public void put(String key, String value) throws IOException {
    home(key).put(key, value);
  }

  @Override
  public void remove(String key) throws IOException {
    home(key).remove(key);
  }

  @Override
  public boolean lasts() {
    return real.lasts();
  }

  private Secrets home(String key) {
    return replaced.contains(key) ? trial : real;
  }
}
