package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import wakeline.desktop.AppFolders;
import wakeline.io.OperatingSystem;

/** Chooses the operating system's store for secrets. */
public final class KeychainFactory {
  /** This leaves the user time to answer the system's prompt to unlock. */
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private KeychainFactory() {}

  /**
   * Returns the keychain of this environment's login session. Secrets stay in memory if there is
   * none, or with {@code WAKELINE_KEYCHAIN=off}. It blocks briefly, and never prompts.
   */
  public static SecretStore open(Map<String, String> environment) {
    return open(OperatingSystem.current(), environment, TIMEOUT);
  }

  static SecretStore open(OperatingSystem os, Map<String, String> environment, Duration timeout) {
    if (environment.getOrDefault("WAKELINE_KEYCHAIN", "").strip().equalsIgnoreCase("off")) {
      return new MemorySecretStore();
    }
    return find(os, environment)
        .<SecretStore>map(keychain -> new TimeLimitedSecretStore(keychain, timeout))
        .orElseGet(MemorySecretStore::new);
  }

  private static Optional<SecretStore> find(OperatingSystem os, Map<String, String> environment) {
    Path data = AppFolders.of(environment).data();
    // Keys are unique only within one data folder, and one keychain serves them all.
    String scope = UUID.nameUUIDFromBytes(data.normalize().toString().getBytes(UTF_8)).toString();
    return switch (os) {
      case WINDOWS ->
          environment.containsKey("USERPROFILE")
              ? Optional.of(WindowsKeychain.withDpapi(data.resolve("secrets")))
              : Optional.empty();
      case MAC -> environment.containsKey("HOME") ? MacKeychain.find(scope) : Optional.empty();
      case LINUX -> LinuxKeychain.find(environment, scope);
    };
  }
}
