package wakeline.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import wakeline.io.OperatingSystem;

/** Finds the operating system's place for secrets. */
public final class Keychain {
  /** Long enough to answer the system's prompt to unlock. */
  private static final Duration DEADLINE = Duration.ofSeconds(30);

  private Keychain() {}

  /**
   * The keychain of the login session that this environment describes, or memory if it describes
   * none or says {@code WAKELINE_KEYCHAIN=off}. It blocks briefly, and never prompts.
   */
  public static Secrets open(Map<String, String> environment) {
    return open(OperatingSystem.current(), environment, DEADLINE);
  }

  static Secrets open(OperatingSystem os, Map<String, String> environment, Duration deadline) {
    if (environment.getOrDefault("WAKELINE_KEYCHAIN", "").strip().equalsIgnoreCase("off")) {
      return new MemorySecrets();
    }
    return find(os, environment)
        .<Secrets>map(keychain -> new TimedSecrets(keychain, deadline))
        .orElseGet(MemorySecrets::new);
  }

  private static Optional<Secrets> find(OperatingSystem os, Map<String, String> environment) {
    Path data = AppFolders.of(environment).data();
    // Keys are unique only within one data folder, and one keychain serves them all.
    String scope = UUID.nameUUIDFromBytes(data.normalize().toString().getBytes(UTF_8)).toString();
    if (os == OperatingSystem.WINDOWS) {
      return environment.containsKey("USERPROFILE")
          ? Optional.of(ProtectedFiles.withDpapi(data.resolve("secrets")))
          : Optional.empty();
    }
    if (os == OperatingSystem.MAC) {
      return environment.containsKey("HOME") ? MacKeychain.find(scope) : Optional.empty();
    }
    return SecretService.find(environment, scope);
  }
}
