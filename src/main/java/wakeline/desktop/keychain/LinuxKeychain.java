package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import wakeline.host.CommandResult;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;

/**
 * Keeps secrets in GNOME Keyring, KWallet or KeePassXC, through libsecret's {@code secret-tool}.
 */
final class LinuxKeychain implements SecretStore {
  /** The tool cuts a longer secret short, stores the rest, and reports success. */
  private static final int MAX_BYTES = 8191;

  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);

  /** This is only a backstop, because {@link TimeLimitedSecretStore} ends a call much sooner. */
  private static final Duration CALL_TIMEOUT = Duration.ofMinutes(10);

  private final LocalHost host;
  private final Path tool;
  private final String scope;

  private LinuxKeychain(LocalHost host, Path tool, String scope) {
    this.host = host;
    this.tool = tool;
    this.scope = scope;
  }

  /** Returns nothing unless the environment names a session bus that has a secret service. */
  static Optional<SecretStore> find(Map<String, String> environment, String scope) {
    var variables = new HashMap<>(environment);
    variables.put("LC_ALL", "C.UTF-8");
    var host = new LocalHost(variables);
    return host.variable("DBUS_SESSION_BUS_ADDRESS")
        .flatMap(_ -> host.program("secret-tool"))
        .map(tool -> new LinuxKeychain(host, tool, scope))
        .filter(LinuxKeychain::mayBeThere)
        .map(SecretStore.class::cast);
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    CommandResult found = run(key, "", CALL_TIMEOUT, "lookup");
    if (found.status() == 0) {
      return Optional.of(found.text());
    }
    requireAbsent(key, found);
    return Optional.empty();
  }

  @Override
  public void put(String key, String value) throws IOException {
    if (value.getBytes(UTF_8).length > MAX_BYTES || value.contains("\0")) {
      throw new UserFacingException("The keychain takes only text of less than 8 KiB.");
    }
    CommandResult stored = run(key, value, CALL_TIMEOUT, "store", "--label=Wakeline");
    if (stored.status() != 0) {
      throw failure(stored);
    }
  }

  @Override
  public void remove(String key) throws IOException {
    CommandResult cleared = run(key, "", CALL_TIMEOUT, "clear");
    if (cleared.status() != 0) {
      requireAbsent(key, cleared);
    }
  }

  @Override
  public boolean isPersistent() {
    return true;
  }

  /** A slow service counts as present, because memory in its place would look like a sign-out. */
  private boolean mayBeThere() {
    try {
      return run("probe", "", PROBE_TIMEOUT, "search").status() == 0;
    } catch (IOException e) {
      return e.getCause() instanceof TimeoutException || e instanceof InterruptedIOException;
    }
  }

  /** A locked entry fails as silently as a missing one, and only a search lists it. */
  private void requireAbsent(String key, CommandResult failed) throws IOException {
    CommandResult listed = run(key, "", CALL_TIMEOUT, "search");
    if (listed.status() != 0) {
      throw failure(listed);
    }
    if (!listed.text().isBlank()) {
      throw failure(failed);
    }
  }

  private static IOException failure(CommandResult result) {
    String error = result.errors().strip().replaceFirst("(?s).*secret-tool: ", "");
    return new UserFacingException(
        error.isEmpty() || error.contains("locked")
            ? "The keychain is locked. Unlock it and try again."
            : "The keychain failed: " + error.lines().findFirst().orElseThrow());
  }

  private CommandResult run(String key, String input, Duration timeout, String... command)
      throws IOException {
    var argv = new ArrayList<>(List.of(tool.toString()));
    argv.addAll(List.of(command));
    argv.addAll(
        List.of("--", "service", "wakeline", "home", scope, "key", URLEncoder.encode(key, UTF_8)));
    return host.run(argv, input.getBytes(UTF_8), timeout);
  }
}
