package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.WatchdogKind;
import wakeline.health.guard.CheckResult.Kind;
import wakeline.health.restart.Reports;
import wakeline.health.supervisor.Units;

class TargetCheckerTest {
  private static final CheckResult CLOSED = new CheckResult(Kind.DOWN, "The port is closed.");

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
  void theServiceStateDecidesWhetherARestartMayFollow(HealthLevel files, Kind kind, String unit) {
    HealthReport report = Reports.ended(files);
    assertThat(
            TargetChecker.withSupervision(
                    TargetChecker.fromHealthReport(report), Units.user(unit.split(";")), report)
                .kind())
        .isEqualTo(kind);
  }

  @Test
  void anEndThatOnlyLookedLikeAStopIsDownIfTheSupervisorSawItFail() {
    HealthReport report = Reports.of(HealthLevel.STOPPED, ProcessInfo.UNKNOWN);
    var failed = Units.user("ActiveState=failed", "Result=start-limit-hit");
    assertThat(TargetChecker.fromHealthReport(report).kind()).isEqualTo(Kind.STOPPED);
    assertThat(
            TargetChecker.withSupervision(TargetChecker.fromHealthReport(report), failed, report)
                .kind())
        .isEqualTo(Kind.DOWN);
  }

  @ParameterizedTest
  @CsvSource({"SHUTDOWN, STOPPED", "LOOP, DOWN"})
  void aKillDuringAShutdownIsAStopUnlessTheSupervisorSawNone(WatchdogKind by, Kind kind) {
    HealthReport ended = Reports.ended(HealthLevel.WATCHDOG_KILLED);
    var kill = HealthEvent.kill("kill", by, Reports.NOW, "It was killed.", "");
    var report =
        new HealthReport(Reports.NOW, ended.statuses(), List.of(), ended.process(), List.of(kill));
    var failed = Units.user("ActiveState=failed", "Result=start-limit-hit");
    assertThat(TargetChecker.fromHealthReport(report).kind()).isEqualTo(kind);
    assertThat(
            TargetChecker.withSupervision(TargetChecker.fromHealthReport(report), failed, report)
                .kind())
        .isEqualTo(Kind.DOWN);
  }

  @Test
  void aStoppedUnitSaysNothingOfAGatewayStartedByHand() {
    HealthReport report = Reports.alive(HealthLevel.WEDGED, 7);
    assertThat(
            TargetChecker.withSupervision(
                    TargetChecker.fromHealthReport(report),
                    Units.user("ActiveState=inactive"),
                    report)
                .kind())
        .isEqualTo(Kind.DOWN);
  }

  @Test
  void aClosedPortCountsAsDownOnlyOnItsMachineAndBesideAGatewayThatIsSeen() {
    assertThat(TargetChecker.mergePortResult(CheckResult.OK, CLOSED).kind()).isEqualTo(Kind.DOWN);
    assertThat(
            TargetChecker.mergePortResult(TargetChecker.fromHealthReport(Reports.blind()), CLOSED)
                .kind())
        .isEqualTo(Kind.BLIND);
    assertThat(TargetChecker.withUrlPort(CheckResult.OK, CLOSED).kind()).isEqualTo(Kind.BLIND);
  }
}
