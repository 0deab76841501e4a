package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.HealthEvent;
import wakeline.health.Life;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.health.Watchdog;
import wakeline.health.guard.Finding.Kind;
import wakeline.health.restart.Reports;
import wakeline.health.supervisor.Units;

class FindingTest {
  private static final Finding CLOSED = new Finding(Kind.DOWN, "The port is closed.");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          CRASHED    | STOPPED       | ActiveState=inactive
          CRASHED    | STOPPED       | ActiveState=failed
          CRASHED    | MISCONFIGURED | ActiveState=failed;ExecMainCode=1;ExecMainStatus=78
          CRASHED    | MISCONFIGURED | ActiveState=failed;ExecMainCode=1;ExecMainStatus=78;Result=start-limit-hit
          CRASHED    | DOWN          | ActiveState=failed;Result=start-limit-hit
          RESTARTING | IN_HAND       | ActiveState=activating;SubState=auto-restart
          WEDGED     | IN_HAND       | ActiveState=deactivating;MainPID=7
          WEDGED     | DOWN          | ActiveState=active;MainPID=7
          STOPPED    | STOPPED       | ActiveState=failed;Result=start-limit-hit
          UNKNOWN    | BLIND         | ActiveState=failed;Result=start-limit-hit
          """)
  void theSupervisorsWordDecidesWhetherARestartMayFollow(Verdict files, Kind kind, String unit) {
    Report report = Reports.ended(files);
    assertThat(Finding.of(report).under(Units.user(unit.split(";")), report).kind())
        .isEqualTo(kind);
  }

  @Test
  void anEndThatOnlyLookedLikeAStopIsDownIfTheSupervisorSawItFail() {
    Report report = Reports.of(Verdict.STOPPED, Life.UNKNOWN);
    var failed = Units.user("ActiveState=failed", "Result=start-limit-hit");
    assertThat(Finding.of(report).kind()).isEqualTo(Kind.STOPPED);
    assertThat(Finding.of(report).under(failed, report).kind()).isEqualTo(Kind.DOWN);
  }

  @ParameterizedTest
  @CsvSource({"SHUTDOWN, STOPPED", "LOOP, DOWN"})
  void aKillDuringAShutdownIsAStopUnlessTheSupervisorSawNone(Watchdog by, Kind kind) {
    Report ended = Reports.ended(Verdict.WATCHDOG_KILLED);
    var kill = HealthEvent.kill("kill", by, Reports.NOW, "It was killed.", "");
    var report = new Report(Reports.NOW, ended.rows(), List.of(), ended.life(), List.of(kill));
    var failed = Units.user("ActiveState=failed", "Result=start-limit-hit");
    assertThat(Finding.of(report).kind()).isEqualTo(kind);
    assertThat(Finding.of(report).under(failed, report).kind()).isEqualTo(Kind.DOWN);
  }

  @Test
  void aStoppedUnitSaysNothingOfAGatewayStartedByHand() {
    Report report = Reports.alive(Verdict.WEDGED, 7);
    assertThat(Finding.of(report).under(Units.user("ActiveState=inactive"), report).kind())
        .isEqualTo(Kind.DOWN);
  }

  @Test
  void aClosedPortCountsAsDownOnlyOnItsMachineAndBesideAGatewayThatIsSeen() {
    assertThat(Finding.OK.and(CLOSED).kind()).isEqualTo(Kind.DOWN);
    assertThat(Finding.of(Reports.blind()).and(CLOSED).kind()).isEqualTo(Kind.BLIND);
    assertThat(Finding.OK.fromAfar(CLOSED).kind()).isEqualTo(Kind.BLIND);
  }
}
