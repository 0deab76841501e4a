package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A real GNOME Keyring in a throwaway home, on a private bus that can start nothing else. */
public final class Keyring implements AutoCloseable {

  private final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();
  private final Process daemon;

  /** Returns once the keyring is unlocked. */
  public Keyring(Path home) throws IOException {
    List.of("dbus-daemon", "dbus-send", "gnome-keyring-daemon", "secret-tool")
        .forEach(SystemPrograms::find);
    environment.put("PATH", "/usr/bin:/bin");
    environment.put("HOME", home.toString());
    environment.put("XDG_RUNTIME_DIR", home.toString());
    Path config =
        Files.writeString(
            home.resolve("bus.conf"),
            """
      <busconfig>
        <listen>unix:path=%s/bus</listen>
        <policy context="default">
          <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
        </policy>
      </busconfig>
      """
                .formatted(home));
    Process bus = start("dbus-daemon", "--config-file=" + config, "--print-address");
    environment.put("DBUS_SESSION_BUS_ADDRESS", bus.inputReader().readLine());
    daemon = start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets");
    try (var password = daemon.getOutputStream()) {
      password.write("throwaway".getBytes(UTF_8));
    }
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> ask("ReadAlias", "string:default").contains("/collection/login"));
  }

  /** The environment of a login session that has this keyring; the caller's own copy. */
  public Map<String, String> environment() {
    return new HashMap<>(environment);
  }

  public void lock() throws IOException {
    ask("Lock", "array:objpath:/org/freedesktop/secrets/collection/login");
  }

  /** Ends the keyring, and leaves the bus. */
  public void kill() {
    daemon.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    started.reversed().forEach(process -> process.destroyForcibly().onExit().join());
  }

  private String ask(String method, String argument) throws IOException {
    return start(
            "dbus-send",
            "--print-reply",
            "--dest=org.freedesktop.secrets",
            "/org/freedesktop/secrets",
            "org.freedesktop.Secret.Service." + method,
            argument)
        .inputReader()
        .readAllAsString();
  }

  private Process start(String... command) throws IOException {
    command[0] = SystemPrograms.find(command[0]);
    var builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(environment);
    started.add(builder.start());
    return started.getLast();
  }
}
