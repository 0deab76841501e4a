package wakeline.ui.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.hermes.config.catalogue.DisconnectSection;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.ui.kit.Notice;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.PendingRestart;
import wakeline.watchdog.pending.PendingRestart.Status;

class SaveStatusTest {
  private static final Notice SAVED = Notice.good("Saved, but not in force until you restart.");

  @Test
  void aSaveThatNeedsTwoRestartsIsOneLine() {
    SaveStatus status =
        SaveStatus.of(SAVED, true, List.of(service(Status.WAITING), server(Status.WAITING)))
            .orElseThrow();

    assertThat(status.notice())
        .isEqualTo(
            Notice.warn(
                "Saved, but not in force yet. Your change to “Probe timeout” and “Strikes” applies once"
                    + " the gateway service restarts. Your change to “Idle time allowed” applies once the"
                    + " chat server restarts."));
    assertThat(status.offersRestart()).isTrue();
    assertThat(status.dismissible()).isEmpty();
  }

  @Test
  void whatStillWaitsComesBeforeWhatHasRestarted() {
    SaveStatus status =
        SaveStatus.of(null, false, List.of(service(Status.RESTARTED), server(Status.UNSEEN)))
            .orElseThrow();

    assertThat(status.notice().text()).contains("cannot see").doesNotContain("Strikes");
    assertThat(status.offersRestart()).isFalse();
    assertThat(status.dismissible()).containsExactly(server(Status.UNSEEN));
  }

  @Test
  void aFailedSaveIsNotHiddenByAnEarlierOne() {
    Notice failed = Notice.bad("Nothing was saved.");

    assertThat(SaveStatus.of(failed, false, List.of(service(Status.WAITING))))
        .contains(new SaveStatus(failed, false, List.of()));
  }

  @Test
  void aRestartEndsTheWarning() {
    assertThat(
            SaveStatus.of(null, true, List.of(service(Status.RESTARTED))).map(SaveStatus::notice))
        .contains(
            Notice.good(
                "The gateway service has restarted since you changed “Probe timeout” and “Strikes”, so"
                    + " the change should now apply."));
    assertThat(SaveStatus.of(null, false, List.of())).isEmpty();
  }

  private static PendingRestart service(Status status) {
    return new PendingRestart(
        TakesEffect.AT_GATEWAY_RESTART, status, List.of(LoopSection.TIMEOUT, LoopSection.STRIKES));
  }

  private static PendingRestart server(Status status) {
    return new PendingRestart(
        TakesEffect.AT_SERVER_RESTART, status, List.of(DisconnectSection.IDLE));
  }
}
