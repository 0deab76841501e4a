package wakeline.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.desktop.AppFolders;
import wakeline.gateway.Endpoint;
import wakeline.gateway.SavedConnection;
import wakeline.host.SshTarget;
import wakeline.io.Json;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealGateway;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.SshBridge;
import wakeline.rig.Sshd;
import wakeline.store.Database;

/**
 * The jar's commands on a Windows JDK under Wine, against real Hermes, directly and through a real
 * sshd. {@code installer/wine} runs it, and sets up Wine and {@code wine.java} for it.
 */
@ExtendWith(RealHermesExtension.class)
class WindowsBuildOnWine {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final String INTERNET_SETTINGS =
      "HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Internet Settings\\Connections";

  /** No code page has all of these. */
  private final String text = "“grüße” \"Привет\" " + UUID.randomUUID().toString().substring(0, 8);

  private final List<Process> processes = new ArrayList<>();

  @TempDir private Path folder;
  private RealHermes hermes;
  private FaultRelay relay;
  private Sshd sshd;
  private SshBridge bridge;

  @BeforeEach
  void start(RealHermes shared) throws IOException {
    hermes = shared;
    relay = FaultRelay.start(hermes.url());
    sshd = Sshd.start();
    bridge = new SshBridge(sshd);
    Files.createSymbolicLink(sshd.home().resolve(".hermes"), hermes.home());
    Files.writeString(folder.resolve("hosts"), "127.0.0.1 box.corp.example\n");
    var folders = AppFolders.of(Map.of("WAKELINE_HOME", folder.resolve("home").toString()));
    folders.create();
    try (Database database = Database.open(folders.database())) {
      var box = new Endpoint.Ssh(SshTarget.parse("box"), hermes.url().getPort());
      new SavedConnectionStore(database)
          .saveAsOpened(SavedConnection.to(box, Products.DEFAULT), Instant.now());
    }
  }

  @AfterEach
  void stop() throws IOException {
    processes.forEach(Process::destroyForcibly);
    bridge.close();
    sshd.close();
    relay.close();
    hermes.restoreConfig();
  }

  @ParameterizedTest
  @ValueSource(strings = {"url", "ssh"})
  void doctorReachesTheGateway(String way) throws IOException {
    assertThat(wakeline(way, "doctor").finish(0)).contains("The gateway is ready.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"url", "ssh"})
  void chatSendsEachMessageOnceAcrossASilentCut(String way) throws IOException {
    Run chat = wakeline(way, "chat", "--json");
    chat.type(text + " one\r\n");
    await().atMost(TIMEOUT).until(() -> chat.events("reply", "text").size() == 1);
    (way.equals("ssh") ? sshd.relay() : relay).cut();
    chat.type(text + " two\r\n");
    chat.finish(0);

    assertThat(chat.events("reply", "text"))
        .containsExactly("You said: " + text + " one", "You said: " + text + " two");
    assertThat(chat.events("link", "state")).filteredOn("connected"::equals).hasSizeGreaterThan(1);
    assertThat(promptsRun()).containsExactly(text + " one", text + " two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"home", "ssh"})
  void watchdogSetChangesOnlyItsKeyInTheFile(String way) throws IOException {
    Path file = hermes.home().resolve("config.yaml");
    String before = "# " + text + "\n" + Files.readString(file);
    Files.writeString(file, before);

    wakeline(way, "watchdog", "set", "loop_watchdog_max_strikes", "5").finish(0);

    assertThat(file)
        .content(UTF_8)
        .isEqualTo(before + "gateway:\n  loop_watchdog_max_strikes: 5\n");
  }

  @Test
  void watchdogSetSavesThroughTheGateway() throws IOException {
    wakeline("url", "watchdog", "set", "loop_watchdog_max_strikes", "6").finish(0);

    assertThat(hermes.home().resolve("config.yaml"))
        .content(UTF_8)
        .contains("loop_watchdog_max_strikes: 6");
  }

  @Test
  void healthTellsARunningGatewayFromAStoppedOne() throws IOException {
    try (var gateway = new RealGateway(hermes)) {
      gateway.start();
      assertThat(List.of(verdict("url", 0), verdict("ssh", 0))).containsOnly("running");
      gateway.stop();
      assertThat(List.of(verdict("url", 1), verdict("ssh", 1))).containsOnly("stopped");
    }
  }

  @Test
  void aConsoleTakesAndShowsEveryCharacter() throws IOException {
    List<String> words = command("url", "chat").stream().map(SshTarget::quote).toList();
    Run console = new Run(List.of("script", "-qec", String.join(" ", words), "/dev/null"));
    // Wine takes the terminal over at the first read, and then echoes with escape sequences.
    await()
        .atMost(TIMEOUT)
        .until(
            () -> {
              console.type("\r");
              return console.output().contains("\u001b[");
            });
    console.type(text + "\r");

    // Wine draws a space as a movement of the cursor.
    await()
        .atMost(TIMEOUT)
        .untilAsserted(
            () -> assertThat(console.output()).containsPattern("(?s)said:.*“grüße”.*Привет"));
    assertThat(promptsRun()).containsExactly(text);
  }

  @Test
  void aWildcardAmongTheProxyExceptionsOfWindowsIsHonoured() throws IOException {
    try (var proxy = FaultRelay.start(hermes.url())) {
      proxy.refuse(true);
      setProxy(proxy.url().getAuthority(), "192.168.*");
      assertThat(wakeline("name", "doctor").finish(1)).contains(proxy.url().getAuthority());
      assertThat(relay.acceptedConnections()).isZero();

      setProxy(proxy.url().getAuthority(), "192.168.*;*.corp.example");
      wakeline("name", "doctor").awaitExit();
      assertThat(relay.acceptedConnections()).isPositive();
    } finally {
      setProxy("", "");
    }
  }

  /** The value holds a version, a counter, the kind of connection, and three counted strings. */
  private void setProxy(String server, String exceptions) throws IOException {
    var value = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);
    value.putInt(0x46).putInt(0).putInt(server.isEmpty() ? 1 : 3);
    for (String each : List.of(server, exceptions, "")) {
      value.putInt(each.length()).put(each.getBytes(UTF_8));
    }
    var command = new ArrayList<>(List.of("wine", "reg", "add", INTERNET_SETTINGS, "/f"));
    command.addAll(List.of("/v", "DefaultConnectionSettings", "/t", "REG_BINARY"));
    command.addAll(List.of("/d", HexFormat.of().formatHex(value.array())));
    new Run(command).finish(0);
  }

  private String verdict(String way, int exit) throws IOException {
    return Json.parse(wakeline(way, "health", "--json").finish(exit)).path("verdict").asText();
  }

  private List<String> promptsRun() {
    return hermes.model().prompts().stream().filter(prompt -> prompt.contains(text)).toList();
  }

  private Run wakeline(String way, String... arguments) throws IOException {
    return new Run(command(way, arguments));
  }

  private List<String> command(String way, String... arguments) {
    var command = new ArrayList<>(List.of("wine", System.getProperty("wine.java")));
    command.add("-Djdk.net.hosts.file=Z:" + folder.resolve("hosts"));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-PrintWarnings"));
    command.addAll(List.of("-jar", "target/wakeline.jar"));
    command.addAll(List.of(arguments));
    command.addAll(
        switch (way) {
          case "url" -> List.of("--url", relay.url().toString());
          case "name" -> List.of("--url", "http://box.corp.example:" + relay.url().getPort());
          case "home" -> List.of("--home", "Z:" + hermes.home().toString().replace('/', '\\'));
          default -> List.of("--connection", "box");
        });
    return command;
  }

  private final class Run {
    private final Path out = Files.createTempFile(folder, "out", "");
    private final Path err = Files.createTempFile(folder, "err", "");
    private final Process process;

    Run(List<String> command) throws IOException {
      var builder = new ProcessBuilder(command);
      Map<String, String> environment = builder.environment();
      environment.keySet().removeIf(name -> name.matches("(?i).*_proxy|HERMES_.*"));
      environment.putAll(bridge.environment());
      environment.put("WAKELINE_HOME", "Z:" + folder.resolve("home"));
      environment.put("WAKELINE_KEYCHAIN", "off");
      environment.put("WAKELINE_TOKEN", hermes.token());
      process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
      processes.add(process);
    }

    void type(String keys) throws IOException {
      process.outputWriter(UTF_8).append(keys).flush();
    }

    String output() throws IOException {
      return new String(Files.readAllBytes(out), UTF_8);
    }

    List<String> events(String event, String field) throws IOException {
      String output = output();
      return output
          .substring(0, output.lastIndexOf('\n') + 1)
          .lines()
          .map(Json::parse)
          .filter(it -> it.path("event").asText().equals(event))
          .map(it -> it.path(field))
          .map(JsonNode::asText)
          .toList();
    }

    /** Ends the input first. */
    int awaitExit() throws IOException {
      process.getOutputStream().close();
      return process.onExit().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join().exitValue();
    }

    /** Returns the output of a run that ends with this exit code. */
    String finish(int exit) throws IOException {
      assertThat(awaitExit()).as("%s%s", output(), Files.readString(err)).isEqualTo(exit);
      return output();
    }
  }
}
