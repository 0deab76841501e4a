package wakeline.health.supervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.supervisor.Supervision.None;
import wakeline.health.supervisor.Supervision.State;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.health.supervisor.Supervision.Unknown;
import wakeline.hermes.home.HermesService;
import wakeline.hermes.home.SupervisorFinder;

/** Runs the real scripts against stubs. {@link UnitStatesOnSystemd} has the real systemd. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
class ServiceManagerTest {
  private static final String UNIT = "hermes-gateway.service";

  private StubMachine machine;

  @BeforeEach
  void setUp(@TempDir Path user) throws IOException {
    machine = new StubMachine(user);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          STOPPED           | inactive   | 0  |
          RESTART_PENDING   | activating | 75 | SubState=auto-restart
          STOPPED           | failed     | 1  | Log=Started x.;Log=Stopping x...;Log=Stopped x.
          FAILED            | failed     | 1  | Log=Stopping x...;Log=Started x.;Log=x: Failed.
          GAVE_UP           | failed     | 75 | Log=hermes-gateway.service: Start request repeated too quickly.
          MISCONFIGURED     | failed     | 78 |
          FAILED            | inactive   | 75 | Restart=no;Log=Started x.
          STOPPED           | failed     | 1  | StartLimitIntervalUSec=0;StartLimitBurst=5
          STOPPED_OR_FAILED | failed     | 1  | StartLimitIntervalUSec=10s;StartLimitBurst=5;NRestarts=5
          STOPPED_OR_FAILED | failed     | 1  | Restart=no
          """)
  void readsAUnitThatIsDown(State state, String active, int exit, String more) throws IOException {
    machine.unit(
        "system",
        UNIT,
        "ActiveState=" + active,
        "ExecMainCode=1",
        "ExecMainStatus=" + exit,
        more == null ? "" : more.replace(';', '\n'));
    assertThat(managed().state()).isEqualTo(state);
    assertThat(managed().exitStatus()).hasValue(exit);
  }

  @Test
  void aStopWhoseLineIsOutOfSightIsNotAFailure() throws IOException {
    String noise =
        String.join("\n", Collections.nCopies(SystemdUnit.JOURNAL_LINES, "Log=Killing it."));
    machine.unit("user", UNIT, "ActiveState=failed", "Restart=on-failure", noise);
    assertThat(managed().state()).isEqualTo(State.STOPPED_OR_FAILED);
  }

  @Test
  void onlyAGatewayOfThisHomeCounts() throws IOException {
    machine.unit("user", UNIT, "Environment=HERMES_HOME=" + machine.home() + "2");
    machine.unit("user", "hermes-gateway-a.service", "ExecStart={ argv[]=h -p a gateway run ; }");
    machine.unit("user", "hermes-dashboard.service", "ExecStart={ argv[]=h dashboard ; }");
    machine.unit("user", "hermes-gateway-watch.service", "Type=oneshot");
    machine.unit("user", "hermes-kick.service", "ExecStart={ argv[]=h gateway restart ; }");
    machine.unit("system", UNIT, "Environment=OLD_HERMES_HOME=" + machine.home(), "User=nobody");
    assertThat(check(machine.home())).isInstanceOf(None.class);

    Supervision profile = check(machine.home().resolve("profiles/a"));
    assertThat(((SystemService) profile).service().name()).isEqualTo("hermes-gateway-a.service");
  }

  @ParameterizedTest
  @CsvSource({
    "/opt/bin/hermes gateway run, true",
    "/py -m hermes_cli.main -p default gateway, true",
    "/bin/ssh box hermes gateway run, false",
    "/home/hermes/bin/other gateway, false"
  })
  void aUnitOfAnyNameIsFoundByItsCommand(String command, boolean found) throws IOException {
    machine.unit("system", "agent.service");
    machine.write("units/system-files/agent.service", "[Service]\nExecStart=" + command + "\n");
    assertThat(check(machine.home())).isInstanceOf(found ? SystemService.class : None.class);
  }

  @Test
  void aUnitWithNoHomeServesItsUsersAndALinkLeadsThere() throws IOException {
    machine.unit("user", UNIT, "Environment=");
    Path link = Files.createSymbolicLink(machine.home().resolveSibling("a $(b)"), machine.home());
    assertThat(check(link)).isInstanceOf(SystemService.class);
  }

  @Test
  void theLiveOneOfTwoIsRestartedAndTwoLiveOnesAreNotGuessedBetween() throws IOException {
    machine.unit("user", UNIT, "ActiveState=inactive");
    machine.unit("system", UNIT);
    ServiceRestarter.restart(machine.home(machine.home()).host(), managed());
    assertThat(machine.asked()).containsExactly("system try-restart " + UNIT);

    machine.unit("user", UNIT);
    assertThat(check(machine.home())).isInstanceOf(Unknown.class);
  }

  @Test
  void aRefusalNamesItsCause() throws IOException {
    machine.unit("system", UNIT);
    machine.write("denied", "");
    assertThatThrownBy(
            () -> ServiceRestarter.restart(machine.home(machine.home()).host(), managed()))
        .isInstanceOf(RestartRefusedException.class)
        .hasMessageContainingAll("Access denied", "a password is required");
  }

  @Test
  void aSilentBusHidesAUnitOnlyIfThereIsOne() throws IOException {
    machine.write("units/user/silent", "Failed to connect to bus: No medium found");
    assertThat(check(machine.home())).isInstanceOf(None.class);

    machine.write(".config/systemd/user/" + UNIT, "");
    assertThat(check(machine.home())).isInstanceOf(Unknown.class);
    assertThat(check(machine.home()).message()).endsWith("No medium found");

    machine.write("units/system/silent", "System has not been booted with systemd as init system");
    assertThat(check(machine.home())).isInstanceOf(None.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RUNNING         | state = running;pid = 812;last exit code = 1
          RESTART_PENDING | state = spawn scheduled;last exit code = 75: EX_TEMPFAIL
          MISCONFIGURED   | state = spawn scheduled;last exit code = 78: EX_CONFIG
          FAILED          | state = not running;last terminating signal = Killed: 9
          STOPPED         | state = not running;last exit code = (never exited)
          STOPPED         |
          """)
  void readsAndRestartsALaunchdJob(State state, String printed) throws IOException {
    Path plist = machine.write("Library/LaunchAgents/ai.hermes.gateway.plist", "");
    machine.program(
        "plutil",
        """
        case $2 in
          Label) echo ai.hermes.gateway ;;
          EnvironmentVariables.HERMES_HOME) echo "$HOME/.hermes" ;;
          KeepAlive) printf '<dict>\\n\\t<key>SuccessfulExit</key>\\n\\t<false/>\\n</dict>\\n' ;;
          *) exit 1 ;;
        esac
        """);
    if (printed != null) {
      // What is nested deeper belongs to the job's endpoints.
      machine.write("job", "\t\tpid = 1\n\t" + printed.replace(";", "\n\t") + "\n");
    }
    machine.program(
        "launchctl",
        "case $1$2 in printgui*) cat ~/job ;; print*) exit 113 ;; *) echo $* >>~/asked ;; esac");

    SystemService job = managed();
    machine.write(
        ".hermes/gateway_state.json", "{\"pid\": 146, \"argv\": [\"--external-supervisor\"]}");
    assertThat(SupervisorFinder.find(machine.home(machine.home())))
        .as("Hermes's own job passes that flag")
        .isEqualTo(job);
    assertThat(job.state()).isEqualTo(state);
    assertThat(job.policy().after75()).isTrue();
    ServiceRestarter.restart(machine.home(machine.home()).host(), job);
    assertThat(machine.asked())
        .singleElement()
        .asString()
        .matches(
            printed == null
                ? "bootstrap gui/\\d+ \\Q" + plist
                : "kickstart -k gui/\\d+/ai.hermes.gateway");
    if (state == State.RUNNING) {
      Files.delete(machine.home().resolveSibling("job"));
      assertThatThrownBy(() -> ServiceRestarter.restart(machine.home(machine.home()).host(), job))
          .hasMessageEndingWith("It has just been stopped.");
    }
  }

  private SystemService managed() {
    return (SystemService) check(machine.home());
  }

  private Supervision check(Path home) {
    return supervisor(home).find();
  }

  private ServiceManager supervisor(Path home) {
    return new ServiceManager(machine.home(home), HermesService.NAMES);
  }
}
