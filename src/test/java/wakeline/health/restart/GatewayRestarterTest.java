package wakeline.health.restart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.StubMachine;
import wakeline.hermes.restart.HermesRestartSupport;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
class GatewayRestarterTest {
  private static final String UNIT = "hermes-gateway.service";

  private StubMachine machine;

  @BeforeEach
  void setUp(@TempDir Path user) throws IOException {
    machine = new StubMachine(user);
  }

  @Test
  void theSupervisorComesFirstAndItsNoIsFinal() throws IOException {
    machine.unit("user", UNIT);
    assertThat(ask())
        .isEqualTo(new RestartResult.Accepted("Wakeline asked systemd to restart " + UNIT + "."));

    machine.write("denied", "");
    assertThat(ask()).isInstanceOf(RestartResult.Refused.class);
    assertThat(machine.asked()).containsExactly("user try-restart " + UNIT);
  }

  @Test
  void besideAnotherHomesUnitOnlyThisHomesProcessIsReplaced() throws IOException {
    machine.unit("user", UNIT, "Environment=HERMES_HOME=/elsewhere");
    machine.write(".hermes/active_profile", "work");
    assertThat(ask()).isInstanceOf(RestartResult.Accepted.class);
    awaitProgram("-p default gateway run --replace");
  }

  @Test
  void aGatewayStartedByHandIsNotJoinedByItsUnit() throws IOException {
    machine.unit("user", UNIT, "ActiveState=inactive");
    ask();
    awaitProgram("gateway run --replace");
  }

  @Test
  void whenNoSupervisorAnswersNothingIsRestarted() throws IOException {
    machine.write("units/system/silent", "Connection timed out");

    assertThat(ask()).isInstanceOf(RestartResult.Refused.class);
    assertThat(ask().message()).contains("Connection timed out");
  }

  @Test
  void aProfileIsRestartedInTheHomeOfTheGatewayThatServesIt() throws IOException {
    machine.write(".hermes/profiles/ledger/config.yaml", "");
    machine.write(".hermes/gateway_state.json", "{\"served_profiles\": [\"default\", \"ledger\"]}");

    ask(machine.home(machine.home().resolve("profiles/ledger")));

    awaitProgram("gateway run --replace");
  }

  @Test
  void aProfileThatHermesTurnsAwayGetsTheRootsGateway() throws IOException {
    machine.write(".hermes/profiles/ledger/config.yaml", "");
    machine.write(
        "bin/hermes",
        "#!/bin/sh\ncase $HERMES_HOME in */ledger) exit 78 ;; esac\necho \"$HERMES_HOME hermes $*\" >>\"$HOME/asked\"\n");

    ask(machine.home(machine.home().resolve("profiles/ledger")));

    awaitProgram("-p default gateway run");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1   | "/bin/sh", "gateway", "run"                          | main process
          146 | "/opt/no such image/bin/hermes", "gateway", "run"    | container
          146 | "/bin/sh", "gateway", "run", "--external-supervisor" | process manager
          """)
  void noGatewayIsStartedWhereSomethingElseRanTheLast(int pid, String argv, String words)
      throws IOException {
    machine.unit("user", UNIT, "ActiveState=inactive");
    machine.write(
        ".hermes/gateway_state.json",
        "{\"pid\": %d, \"argv\": [%s], \"start_time\": 999999999999}".formatted(pid, argv));

    assertThat(ask()).isInstanceOf(RestartResult.Refused.class);
    assertThat(ask().message()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({".hermes, gateway restart", "other, gateway run --replace"})
  void onWindowsATaskIsUsedOnlyIfItLeadsToThisHome(String tasksHome, String command)
      throws IOException {
    machine.write(".hermes/gateway-service/Hermes_Gateway.cmd", "");
    Path script = machine.home().resolveSibling(tasksHome + "/gateway-service/Hermes_Gateway.vbs");
    Path schtasks =
        machine.write(
            "bin/schtasks.exe", "#!/bin/sh\necho '<Arguments>" + script + "</Arguments>'\n");
    assertThat(schtasks.toFile().setExecutable(true)).isTrue();
    var environment = new HashMap<>(machine.environment());
    environment.put("PATH", schtasks.getParent().toString());

    ask(new GatewayHome(new LocalHost(environment, true), machine.home().toString()));

    awaitProgram(command);
  }

  @Test
  void withNoProgramAndNoServerItSaysWhatIsMissing() throws IOException {
    Files.delete(Path.of(machine.environment().get("WAKELINE_HERMES")));
    assertThat(ask()).isInstanceOf(RestartResult.Refused.class);
    assertThat(ask().message()).contains("WAKELINE_HERMES");
  }

  private void awaitProgram(String arguments) {
    await()
        .untilAsserted(
            () ->
                assertThat(machine.asked())
                    .containsExactly(machine.home() + " hermes " + arguments));
  }

  private RestartResult ask() {
    return ask(machine.home(machine.home()));
  }

  private static RestartResult ask(GatewayHome home) {
    ProcessInfo frozen = Reports.alive(HealthLevel.WEDGED, 7).process();
    return new GatewayRestarter(home, new HermesRestartSupport(Optional.empty()), Clock.system())
        .restart(frozen);
  }
}
