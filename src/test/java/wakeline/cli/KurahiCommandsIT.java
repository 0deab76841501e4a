package wakeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.cli.common.Terminal;
import wakeline.connection.saved.SavedKurahi;
import wakeline.demo.DemoGateway;
import wakeline.rig.SimulatedKurahi;

/** The commands against the simulator, by URL and as a saved connection to this computer. */
class KurahiCommandsIT {
  private static final String HERE = " --connection here";

  @TempDir Path home;
  private final Map<String, String> environment = new HashMap<>();
  private SimulatedKurahi gateway;
  private String url;
  private String out;
  private String err;

  @BeforeEach
  void start() throws IOException {
    gateway = new SimulatedKurahi(home.resolve("state"));
    url = " --url " + gateway.url();
    environment.put("WAKELINE_HOME", home.resolve("wakeline").toString());
    environment.put("WAKELINE_KEYCHAIN", "off");
    environment.put("WAKELINE_TOKEN", gateway.token());
    environment.put("KOLO_HOME", home.resolve("state").toString());
    // This keeps the machine's own service manager out of it.
    environment.put("PATH", home.toString());
    // Without a lease, the client would otherwise fall back on the developer's own Kurahi.
    Files.writeString(
        gateway.configFile(), "{\"gateway\": {\"port\": %d}}".formatted(gateway.url().getPort()));
  }

  @AfterEach
  void stop() throws IOException {
    gateway.close();
  }

  private void saveThisComputer() throws IOException {
    environment.remove("WAKELINE_TOKEN");
    SavedKurahi.onThisComputer(environment, "here");
  }

  private void install(String program, String script) throws IOException {
    Path file = Files.writeString(home.resolve(program), "#!/bin/sh\n" + script + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private int run(String line) {
    var stdout = new StringWriter();
    var stderr = new StringWriter();
    var terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(stdout),
            new PrintWriter(stderr),
            environment);
    int exit = Commands.run(terminal, line.split(" ", -1));
    out = stdout.toString().strip();
    err = stderr.toString();
    assertThat(out + err).doesNotContain(gateway.token());
    return exit;
  }

  @Test
  void doctorDetectsKurahiAndNamesARefusedToken() {
    assertThat(run("doctor" + url)).isZero();
    assertThat(out)
        .containsSubsequence("Connection", "Kurahi 2.4.0 answers", "WebSocket", "Sign-in");

    environment.put("WAKELINE_TOKEN", "wrong");
    assertThat(run("doctor" + url)).isEqualTo(1);
    assertThat(out).contains("FAILED  Sign-in: Kurahi refused the owner token.");
    assertThat(run("watchdog get intervalMs" + url)).isEqualTo(1);
    assertThat(err).contains("Kurahi refused the owner token.");
  }

  @Test
  void aDeepDoctorTriesKurahisOwnCalls() {
    assertThat(run("doctor --deep" + url)).as(out).isZero();
    assertThat(out).containsSubsequence("works", "config.get", "works", "logs.tail");
  }

  @Test
  void theWrongKindIsNamedEitherWayRound(@TempDir Path hermesHome) throws IOException {
    assertThat(run("doctor --kind hermes" + url)).isEqualTo(1);
    assertThat(out).contains("This gateway is Kurahi.");
    try (var hermes = DemoGateway.start(hermesHome)) {
      assertThat(run("doctor --kind kurahi --url " + hermes.url())).isEqualTo(1);
      assertThat(out).contains("FAILED  Kurahi:").containsPattern("not (a )?Kurahi");
    }
    assertThat(run("doctor --kind openclaw" + url)).isEqualTo(64);
    assertThat(run("doctor --kind kurahi" + HERE)).isEqualTo(64);
  }

  @Test
  void aSaveAnnouncesTheRestartFirstAndWarnsOfATrap() throws IOException {
    assertThat(run("watchdog set leaseStaleMs 10s" + url)).as(err).isZero();
    assertThat(out).isEqualTo("plugins.entries.health-watchdog.config.leaseStaleMs = 10000");
    assertThat(err)
        .containsSubsequence("Saving restarts Kurahi", "Saved.", "can fail a healthy gateway");
    assertThat(gateway.entry()).hasToString("{\"config\":{\"leaseStaleMs\":10000}}");
    assertThat(gateway.boots()).isEqualTo(2);
  }

  @Test
  void aValueOutOfRangeAndAKeyOfHermesReachNoGateway() {
    assertThat(run("watchdog set intervalMs 4s" + url)).isEqualTo(1);
    assertThat(err).contains("Nothing was saved", "5000 ms or more");
    assertThat(run("watchdog get gateway.loop_watchdog" + url)).isEqualTo(64);
    assertThat(gateway.calls("config.patch")).isEmpty();
  }

  @Test
  void thisComputerNeedsNeitherAPortNorAToken() throws IOException {
    saveThisComputer();
    assertThat(run("doctor" + HERE)).as(out).isZero();
    assertThat(run("watchdog list" + HERE)).as(err).isZero();
    assertThat(out.lines()).hasSize(13);
    assertThat(err).contains("a restart after 2 min to 3 min");
  }

  @Test
  void healthByUrlIsRunningOrElseUnknown() throws IOException {
    assertThat(run("health --json" + url)).as(out).isZero();
    assertThat(out).contains("\"verdict\":\"running\"", "Kurahi 2.4.0 calls itself healthy");
    gateway.stop();
    assertThat(run("health --kind kurahi" + url)).isEqualTo(3);
    assertThat(out).contains("may have stopped or crashed", "Add an SSH address");
  }

  @Test
  void healthOnThisComputerTellsEndedFromKilledFromFrozen() throws Exception {
    saveThisComputer();
    assertThat(run("health" + HERE)).as(out).isZero();
    gateway.stop();
    assertThat(run("health --json" + HERE)).isEqualTo(3);
    assertThat(out).contains("Nothing shows whether it was stopped or exited on an error.");
    gateway.kill();
    assertThat(run("health --json" + HERE)).isEqualTo(2);
    assertThat(out).startsWith("{\"verdict\":\"crashed\"");
    gateway.start();
    gateway.freeze(Duration.ofMinutes(2));
    assertThat(run("health --json" + HERE)).isEqualTo(2);
    assertThat(out).startsWith("{\"verdict\":\"wedged\"");
  }

  @Test
  void aHomeIsKnownForKurahisByItsFiles() {
    environment.remove("WAKELINE_TOKEN");
    String option = " --home " + environment.remove("KOLO_HOME");
    assertThat(run("health" + option)).as(out).isZero();
    assertThat(run("watchdog get failureThreshold" + option)).as(err).isZero();
    assertThat(out).isEqualTo("3");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
  void whereSystemdIsSilentTheGuardRestartsNothingAndSaysWhy() throws Exception {
    install("systemctl", "exit 1");
    install("kurahi", "echo \"$@\" >>\"$0.calls\"");
    gateway.kill();
    Path audit = home.resolve("guard/audit.jsonl");
    String line =
        "guard --restart --interval 5 --restart-after 1 --state-dir %s --home %s"
            .formatted(audit.getParent(), home.resolve("state"));
    Thread guard = Thread.ofPlatform().start(() -> run(line));
    try {
      await()
          .atMost(Duration.ofSeconds(40))
          .untilAsserted(() -> assertThat(audit).content().contains("restart-failed"));
    } finally {
      guard.interrupt();
      guard.join();
    }
    // The kill may have ended a stop, and the identity's service may be another home's.
    assertThat(home.resolve("kurahi.calls")).doesNotExist();
    assertThat(out).containsSubsequence("Kurahi was killed", "systemd does not answer");
  }

  @Test
  void chatRefusesInASentence() throws IOException {
    assertThat(run("chat --kind kurahi" + url)).isEqualTo(1);
    assertThat(err).contains("This gateway is Kurahi, and Wakeline chats only with Hermes.");
    saveThisComputer();
    assertThat(run("chat" + HERE)).isEqualTo(1);
    assertThat(err).contains("chats only with Hermes");
    assertThat(gateway.calls("connect")).isEmpty();
  }
}
