package wakeline.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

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
    return open(System.getProperty("os.name"), environment, DEADLINE);
  }

  static Secrets open(String osName, Map<String, String> environment, Duration deadline) {
    if (environment.getOrDefault("WAKELINE_KEYCHAIN", "").strip().equalsIgnoreCase("off")) {
      return new MemorySecrets();
    }
    return find(osName.toLowerCase(Locale.ROOT), environment)
        .<Secrets>map(keychain -> new TimedSecrets(keychain, deadline))
        .orElseGet(MemorySecrets::new);
  }

  private static Optional<Secrets> find(String os, Map<String, String> environment) {
    Path data = AppFolders.of(environment).data();
    // Keys are unique only within one data folder, and one keychain serves them all.
    String scope = UUID.nameUUIDFromBytes(data.normalize().toString().getBytes(UTF_8)).toString();
    if (os.startsWith("windows")) {
      return environment.containsKey("USERPROFILE")
          ? Optional.of(ProtectedFiles.withDpapi(data.resolve("secrets")))
          : Optional.empty();
    }
    if (os.startsWith("mac")) {
      return environment.containsKey("HOME") ? MacKeychain.find(scope) : Optional.empty();
    }
    return SecretService.find(environment, scope);
  }
}
