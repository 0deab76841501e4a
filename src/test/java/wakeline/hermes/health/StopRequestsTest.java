package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.home.RestartNote;

/** Who asked for an end decides whether the guard may undo it. */
class StopRequestsTest {
  @ParameterizedTest
  @CsvSource({"812, 100, STOPPED", "812, null, STOPPED", "811, 100, CRASHED", "812, 99, CRASHED"})
  void theNoteOfHermesGatewayStopOutlastsAKill(int pid, String start, HealthLevel level) {
    HomeFixture home =
        new HomeFixture()
            .old()
            .state("running", ",'start_time':100", 590)
            .put(
                HomeFile.PLANNED_STOP,
                "{'target_pid':%d,'target_start_time':%s}".formatted(pid, start));

    assertThat(home.gone().level()).isEqualTo(level);
    assertThat(home.heartbeat(200, "").alive(Tick.NOT_ASKED).process().stoppedOnPurpose())
        .as("while it is still frozen")
        .isEqualTo(level == HealthLevel.STOPPED);
  }

  @ParameterizedTest
  @CsvSource({"812, 20, RESTARTING", "811, 20, STOPPED", "812, 400, STOPPED"})
  void wakelinesNoteExplainsOnlyTheStopThatItWasLeftFor(int pid, int age, HealthLevel level) {
    HomeFixture home =
        new HomeFixture().recent().state("stopped", "", 5).exited(0, "graceful_shutdown", 5);
    var note = new RestartNote(pid, home.ago(age).getEpochSecond());

    assertThat(home.put(HomeFile.RESTART_NOTE, note.text()).gone().level()).isEqualTo(level);
  }

  @Test
  void onlyAWedgedGatewayCountsAsFrozen() {
    assertThat(new HomeFixture().old().alive(Tick.NOT_ASKED).process().frozen()).isFalse();
    assertThat(new HomeFixture().old().heartbeat(200, "").alive(Tick.NOT_ASKED).process().frozen())
        .isTrue();
  }

  @Test
  void aWatchdogsKillAfterThatNoteIsStillOnPurpose() {
    HomeFixture home = new HomeFixture().recent().exited(75, "loop_liveness_watchdog", 5);
    assertThat(home.gone().process().stoppedOnPurpose()).isFalse();

    HealthReport told = home.put(HomeFile.PLANNED_STOP, "{'target_pid':812}").gone();

    assertThat(told.level()).isEqualTo(HealthLevel.WATCHDOG_KILLED);
    assertThat(told.process().stoppedOnPurpose()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"false, STOPPED", "true, CRASHED"})
  void aKillDuringTheDrainIsAStopUnlessThatWasForARestart(boolean restart, HealthLevel level) {
    HomeFixture home =
        new HomeFixture().recent().state("draining", ",'restart_requested':" + restart, 5);

    assertThat(home.gone().level()).isEqualTo(level);
  }

  @ParameterizedTest
  @CsvSource({
    "812, 2026-03-01 11:59:52, RESTARTING",
    "812, 2026-03-01 17:44:52, RESTARTING",
    "811, 2026-03-01 11:59:52, STOPPED",
    "812, 2026-03-01 11:52:00, STOPPED",
    "812, 2026-02-27 11:59:52, STOPPED"
  })
  void aRestartThatOnlyStoppedItIsNoStopOnPurpose(int pid, String began, HealthLevel level) {
    HealthReport report =
        new HomeFixture()
            .recent()
            .state("stopped", "", 5)
            .exited(0, "graceful_shutdown", 5)
            .put(
                HomeFile.RESTARTS,
                """
                === gateway-restart started %s ===
                ✓ Stopped gateway for this profile
                Starting gateway...
                ✓ The host gateway already serves profile 'default' — nothing to start.
                  PID %d (launched by profile 'default'; serves: default)
                """
                    .formatted(began, pid))
            .gone();

    assertThat(report.level()).isEqualTo(level);
    assertThat(report.gateway().summary().contains("on purpose"))
        .isEqualTo(level == HealthLevel.STOPPED);
  }
}
