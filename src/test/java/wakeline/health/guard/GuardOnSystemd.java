package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.health.guard.AuditEntry.Action;
import wakeline.rig.RealSystemd;

/**
 * The example unit from the docs guards a real Hermes on a real systemd. It needs root, so its name
 * keeps it out of builds.
 */
class GuardOnSystemd {
  private static final Duration TIMEOUT = Duration.ofMinutes(4);

  /**
   * The rules of Hermes's own unit, with a shorter wait for a stop. {@code hermes gateway install}
   * writes none for a throwaway home.
   */
  private static final String UNIT =
      """
      [Unit]
      StartLimitIntervalSec=0
      [Service]
      ExecStart=%h/.local/bin/hermes gateway run
      Environment=HERMES_HOME=%h/.hermes
      Restart=always
      RestartSec=5
      RestartForceExitStatus=75
      RestartPreventExitStatus=78
      KillMode=mixed
      TimeoutStopSec=10
      """;

  private RealSystemd machine;
  private Path home;
  private Path files;

  @BeforeEach
  void installHermes() throws Exception {
    machine = new RealSystemd();
    home = Files.createDirectory(machine.home().resolve(".hermes"));
    files = machine.home().resolve(".local/state/wakeline-guard");
    Files.writeString(
        home.resolve("config.yaml"),
        "security: {allow_lazy_installs: false, tirith_enabled: false}\nupdates: {check: false}\n");
    Path bin = Files.createDirectories(machine.home().resolve(".local/bin"));
    Files.createSymbolicLink(bin.resolve("hermes"), RealSystemd.hermes());
  }

  @AfterEach
  void halt() throws IOException {
    System.out.println(
        machine.sh("journalctl -q -o cat _SYSTEMD_USER_UNIT=wakeline-guard.service || :"));
    machine.close();
  }

  @Test
  void aFrozenGatewayComesBackAndAStoppedOneStaysDown() throws IOException {
    Files.writeString(machine.home().resolve(".config/systemd/user/hermes-gateway.service"), UNIT);
    machine.sh("systemctl --user start hermes-gateway");
    startGuard();
    assertThat(files.resolve("audit.jsonl")).doesNotExist();

    String frozen = show("hermes-gateway", "MainPID");
    machine.sh("kill -STOP " + frozen);
    await().atMost(TIMEOUT).until(() -> actions().contains(Action.RECOVERED));
    assertThat(actions())
        .startsWith(Action.CHECK_FAILED, Action.CHECK_FAILED, Action.CHECK_FAILED, Action.RESTART);
    assertThat(show("hermes-gateway", "MainPID")).isNotIn(frozen, "0");
    assertThat(machine.sh("test -d /proc/" + frozen + " || echo gone")).isEqualTo("gone");

    awaitGateway(it -> it.path("restarts").asInt() == 0);
    // A stop that ends in SIGKILL, as a frozen gateway's does, leaves the records of a crash.
    machine.sh(
        "echo KillSignal=SIGKILL >>~/.config/systemd/user/hermes-gateway.service;"
            + " systemctl --user daemon-reload; systemctl --user stop hermes-gateway");
    JsonNode stopped = awaitGateway(it -> it.path("escalated").asBoolean());
    assertThat(stopped.path("finding").asText()).isEqualTo("stopped");
    assertThat(show("hermes-gateway", "MainPID")).isEqualTo("0");
    assertThat(actions()).containsOnlyOnce(Action.RESTART);

    machine.sh("systemctl --user stop wakeline-guard");
    assertThat(show("wakeline-guard", "Result")).isEqualTo("success");
  }

  @Test
  void withNoUnitAFrozenGatewayIsReplacedUnlessHermesWasToldToStopIt() throws IOException {
    shell("setsid hermes gateway run </dev/null >/dev/null 2>&1 &");
    startGuard();
    String frozen = pid();
    machine.sh("kill -STOP " + frozen);
    await().atMost(TIMEOUT).until(() -> actions().contains(Action.RECOVERED));
    assertThat(pid()).isNotEqualTo(frozen);
    awaitGateway(it -> it.path("restarts").asInt() == 0);

    machine.sh("systemctl --user stop wakeline-guard; kill -STOP " + pid());
    shell("hermes gateway stop; kill -KILL " + pid() + "; systemctl --user start wakeline-guard");
    JsonNode stopped = awaitGateway(it -> it.path("escalated").asBoolean());
    assertThat(stopped.path("finding").asText()).isEqualTo("stopped");
    assertThat(actions()).containsOnlyOnce(Action.RESTART);
  }

  private String pid() throws IOException {
    return new ObjectMapper()
        .readTree(home.resolve("gateway_state.json").toFile())
        .path("pid")
        .asText();
  }

  /** Returns once its first check has passed. */
  private void startGuard() throws IOException {
    await().atMost(TIMEOUT).until(() -> Files.exists(home.resolve("state/gateway.heartbeat")));
    String flags = "--interval 5 --cooldown 60";
    Path launcher = machine.home().resolve("wakeline");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec '%s/bin/java' -cp '%s' wakeline.app.Main \"$@\" %s\n"
            .formatted(
                System.getProperty("java.home"), System.getProperty("java.class.path"), flags));
    Files.writeString(
        machine.home().resolve(".config/systemd/user/wakeline-guard.service"),
        Files.readString(Path.of("docs/wakeline-guard.service"))
            .replace("/usr/bin/wakeline", launcher.toString()));
    machine.sh("chmod +x ~/wakeline; systemctl --user enable --now wakeline-guard");
    awaitGateway(it -> it.path("ok").asBoolean());
  }

  private void shell(String commands) throws IOException {
    machine.sh("PATH=~/.local/bin:$PATH\n" + commands);
  }

  private String show(String unit, String property) throws IOException {
    return machine.sh("systemctl --user show --value -p " + property + " " + unit);
  }

  private JsonNode awaitGateway(Predicate<JsonNode> condition) {
    return await()
        .atMost(TIMEOUT)
        .ignoreException(FileNotFoundException.class)
        .until(
            () ->
                new ObjectMapper()
                    .readTree(files.resolve("state.json").toFile())
                    .at("/targets/gateway"),
            condition);
  }

  private List<Action> actions() throws IOException {
    Path log = files.resolve("audit.jsonl");
    return Files.exists(log)
        ? Files.readAllLines(log).stream()
            .flatMap(line -> AuditEntry.fromJson(line).stream())
            .map(AuditEntry::action)
            .toList()
        : List.of();
  }
}
