package wakeline.desktop.keychain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.io.UserFacingException;

/** GNOME Keyring, KWallet or KeePassXC, through libsecret's {@code secret-tool}. */
final class LinuxKeychain implements SecretStore {
  /** The tool cuts a longer secret short, stores the rest, and reports success. */
  private static final int MAX_BYTES = 8191;

  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(2);
  private static final String LOCKED = "The keychain is locked. Unlock it and try again.";

  private final Path tool;
  private final Map<String, String> environment;
  private final String scope;

  private record ToolResult(boolean ok, String output, String error) {}

  private LinuxKeychain(Path tool, Map<String, String> environment, String scope) {
    this.tool = tool;
    this.environment = Map.copyOf(environment);
    this.scope = scope;
  }

  /** Empty unless the environment names a session bus, and something on it keeps secrets. */
  static Optional<SecretStore> find(Map<String, String> environment, String scope) {
    if (environment.getOrDefault("DBUS_SESSION_BUS_ADDRESS", "").isBlank()) {
      return Optional.empty();
    }
    return Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> Path.of(folder, "secret-tool"))
        .filter(tool -> tool.isAbsolute() && Files.isExecutable(tool))
        .findFirst()
        .map(tool -> new LinuxKeychain(tool, environment, scope))
        .filter(LinuxKeychain::mayBeThere)
        .map(SecretStore.class::cast);
  }

  @Override
  public Optional<String> get(String key) throws IOException {
    ToolResult found = run(key, "", "lookup");
    if (found.ok()) {
      return Optional.of(found.output());
    }
    requireAbsent(key, found);
    return Optional.empty();
  }

  @Override
  public void put(String key, String value) throws IOException {
    if (value.getBytes(UTF_8).length > MAX_BYTES || value.contains("\0")) {
      throw new UserFacingException("The keychain takes only text of less than 8 KiB.");
    }
    ToolResult stored = run(key, value, "store", "--label=Wakeline");
    if (!stored.ok()) {
      throw failure(stored);
    }
  }

  @Override
  public void remove(String key) throws IOException {
    ToolResult cleared = run(key, "", "clear");
    if (!cleared.ok()) {
      requireAbsent(key, cleared);
    }
  }

  @Override
  public boolean isPersistent() {
    return true;
  }

  /** A slow service is still a service: memory in its place would look like a sign-out. */
  private boolean mayBeThere() {
    try {
      Process probe = start("probe", "search");
      try {
        return !probe.waitFor(PROBE_TIMEOUT) || probe.exitValue() == 0;
      } finally {
        probe.destroyForcibly();
      }
    } catch (IOException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }

  /** A locked entry fails as silently as a missing one. Only a search lists it. */
  private void requireAbsent(String key, ToolResult failed) throws IOException {
    ToolResult listed = run(key, "", "search");
    if (!listed.ok()) {
      throw failure(listed);
    }
    if (!listed.output().isBlank()) {
      throw failure(failed);
    }
  }

  private static IOException failure(ToolResult result) {
    String error = result.error().strip().replaceFirst("(?s).*secret-tool: ", "");
    return new UserFacingException(
        error.isEmpty() || error.contains("locked")
            ? LOCKED
            : "The keychain failed: " + error.lines().findFirst().orElseThrow());
  }

  /** Input and output both fit a pipe's buffer, so only the wait can block. */
  private ToolResult run(String key, String input, String... command) throws IOException {
    Process process = start(key, command);
    try (InputStream output = process.getInputStream();
        InputStream errors = process.getErrorStream()) {
      boolean written = write(process, input);
      boolean ok = process.waitFor() == 0 && written;
      return new ToolResult(
          ok, new String(output.readAllBytes(), UTF_8), new String(errors.readAllBytes(), UTF_8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The wait for the keychain was abandoned.");
    } finally {
      process.destroyForcibly();
    }
  }

  private static boolean write(Process process, String input) {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
      return true;
    } catch (IOException endedEarly) {
      return false;
    }
  }

  private Process start(String key, String... command) throws IOException {
    var builder = new ProcessBuilder(tool.toString());
    builder.command().addAll(List.of(command));
    builder
        .command()
        .addAll(
            List.of(
                "--", "service", "wakeline", "home", scope, "key", URLEncoder.encode(key, UTF_8)));
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().put("LC_ALL", "C.UTF-8");
    return builder.start();
  }
}
