package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.hermes.health.Sight.Tick;
import wakeline.hermes.home.RestartNote;

/** Who asked for an end decides whether the guard may undo it. */
class StopRequestsTest {
  @ParameterizedTest
  @CsvSource({"812, 100, STOPPED", "812, null, STOPPED", "811, 100, CRASHED", "812, 99, CRASHED"})
  void theNoteOfHermesGatewayStopOutlastsAKill(int pid, String start, Verdict verdict) {
    WrittenHome home =
        new WrittenHome()
            .old()
            .state("running", ",'start_time':100", 590)
            .put(
                HomeFile.PLANNED_STOP,
                "{'target_pid':%d,'target_start_time':%s}".formatted(pid, start));

    assertThat(home.gone().verdict()).isEqualTo(verdict);
    assertThat(home.beat(200, "").alive(Tick.NOT_ASKED).life().stoppedOnPurpose())
        .as("while it is still frozen")
        .isEqualTo(verdict == Verdict.STOPPED);
  }

  @ParameterizedTest
  @CsvSource({"812, 20, RESTARTING", "811, 20, STOPPED", "812, 400, STOPPED"})
  void wakelinesNoteExplainsOnlyTheStopThatItWasLeftFor(int pid, int age, Verdict verdict) {
    WrittenHome home =
        new WrittenHome().recent().state("stopped", "", 5).exited(0, "graceful_shutdown", 5);
    var note = new RestartNote(pid, home.ago(age).getEpochSecond());

    assertThat(home.put(HomeFile.RESTART_NOTE, note.text()).gone().verdict()).isEqualTo(verdict);
  }

  @Test
  void onlyAWedgedGatewayCountsAsFrozen() {
    assertThat(new WrittenHome().old().alive(Tick.NOT_ASKED).life().frozen()).isFalse();
    assertThat(new WrittenHome().old().beat(200, "").alive(Tick.NOT_ASKED).life().frozen())
        .isTrue();
  }

  @Test
  void aWatchdogsKillAfterThatNoteIsStillOnPurpose() {
    WrittenHome home = new WrittenHome().recent().exited(75, "loop_liveness_watchdog", 5);
    assertThat(home.gone().life().stoppedOnPurpose()).isFalse();

    Report told = home.put(HomeFile.PLANNED_STOP, "{'target_pid':812}").gone();

    assertThat(told.verdict()).isEqualTo(Verdict.WATCHDOG_KILLED);
    assertThat(told.life().stoppedOnPurpose()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"false, STOPPED", "true, CRASHED"})
  void aKillDuringTheDrainIsAStopUnlessThatWasForARestart(boolean restart, Verdict verdict) {
    WrittenHome home =
        new WrittenHome().recent().state("draining", ",'restart_requested':" + restart, 5);

    assertThat(home.gone().verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "812, 2026-03-01 11:59:52, RESTARTING",
    "812, 2026-03-01 17:44:52, RESTARTING",
    "811, 2026-03-01 11:59:52, STOPPED",
    "812, 2026-03-01 11:52:00, STOPPED",
    "812, 2026-02-27 11:59:52, STOPPED"
  })
  void aRestartThatOnlyStoppedItIsNoStopOnPurpose(int pid, String began, Verdict verdict) {
    Report report =
        new WrittenHome()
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

    assertThat(report.verdict()).isEqualTo(verdict);
    assertThat(report.row(Part.GATEWAY_LOOP).summary().contains("on purpose"))
        .isEqualTo(verdict == Verdict.STOPPED);
  }
}
