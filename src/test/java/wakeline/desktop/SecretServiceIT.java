package wakeline.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real GNOME Keyring in a throwaway home, on a private bus that can start nothing else. */
class SecretServiceIT implements SecretsContract {
  private final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();
  @TempDir private Path folder;
  private Process keyring;

  @BeforeEach
  void startKeyring() throws IOException {
    assumeTrue(
        Boolean.parseBoolean(System.getenv("CI"))
            || Stream.of("dbus-daemon", "dbus-send", "gnome-keyring-daemon", "secret-tool")
                .allMatch(program -> Files.isExecutable(Path.of("/usr/bin", program))),
        "needs dbus, gnome-keyring and libsecret-tools");
    environment.put("PATH", "/usr/bin:/bin");
    environment.put("HOME", folder.toString());
    environment.put("XDG_RUNTIME_DIR", folder.toString());
    Path config =
        Files.writeString(
            folder.resolve("bus.conf"),
            """
            <busconfig>
              <listen>unix:path=%s/bus</listen>
              <policy context="default">
                <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
              </policy>
            </busconfig>
            """
                .formatted(folder));
    Process bus = start("dbus-daemon", "--config-file=" + config, "--print-address");
    environment.put("DBUS_SESSION_BUS_ADDRESS", bus.inputReader().readLine());
    keyring = start("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets");
    try (var password = keyring.getOutputStream()) {
      password.write("throwaway".getBytes(UTF_8));
    }
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> ask("ReadAlias", "string:default").contains("/collection/login"));
  }

  @AfterEach
  void stopKeyring() {
    started.reversed().forEach(process -> process.destroyForcibly().onExit().join());
  }

  @Override
  public Secrets open(String home) {
    environment.put("WAKELINE_HOME", folder.resolve(home).toString());
    return Keychain.open(environment);
  }

  @Test
  void aLockedKeyringIsNotTakenForAnEmptyOne() throws IOException {
    open("a").put("key", "secret");
    ask("Lock", "array:objpath:/org/freedesktop/secrets/collection/login");
    Secrets locked = open("a");

    assertThatIOException().isThrownBy(() -> locked.get("key")).withMessageContaining("locked");
    assertThatIOException()
        .isThrownBy(() -> locked.put("key", "x"))
        .withMessageContaining("locked");
    assertThatIOException().isThrownBy(() -> locked.remove("key")).withMessageContaining("locked");
  }

  @Test
  void aSecretThatWouldBeCutShortIsRefused() throws IOException {
    Secrets secrets = open("a");
    secrets.put("key", "x".repeat(8191));

    assertThatIOException()
        .isThrownBy(() -> secrets.put("key", "é".repeat(4096)))
        .withMessageContaining("8 KiB");
    assertThat(secrets.get("key")).contains("x".repeat(8191));
  }

  @Test
  void aKeyringThatDiesIsAFaultAndOneThatWasNeverThereIsMemory() {
    Secrets secrets = open("a");
    keyring.destroyForcibly().onExit().join();

    assertThatIOException()
        .isThrownBy(() -> secrets.get("key"))
        .withMessageStartingWith("The keychain failed: ");
    await().atMost(Duration.ofSeconds(30)).until(() -> !open("a").lasts());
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
    command[0] = "/usr/bin/" + command[0];
    var builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().putAll(environment);
    started.add(builder.start());
    return started.getLast();
  }
}
