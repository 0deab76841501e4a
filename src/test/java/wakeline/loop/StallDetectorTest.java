package wakeline.loop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class StallDetectorTest {
  private final FakeLoop watcher = new FakeLoop();

  /** Stalled for as long as the test does not settle it. */
  private final FakeLoop core = new FakeLoop();

  private final StallDetector watch = new StallDetector(watcher);
  private final Cancellable watching = watch.watch("core loop", core);
  @AutoClose private final CapturedLog log = CapturedLog.of(StallDetector.class);

  @Test
  void threeMissedProbesAreAStallWithOneDumpOfAllStacks() {
    watcher.advance(Duration.ofMillis(7_999));
    assertThat(watch.stalled().get()).isEmpty();
    watcher.advance(Duration.ofMillis(1));
    assertThat(watch.stalled().get()).containsExactly("core loop");

    watcher.advance(Duration.ofMinutes(10));

    assertThat(log.lines())
        .singleElement()
        .asString()
        .startsWith("The core loop missed 3 probes in a row.")
        .contains("\"Reference Handler\"", "threeMissedProbesAreAStallWithOneDumpOfAllStacks");
    assertThat(core.pendingTasks()).as("probes piled on the stalled thread").isOne();
  }

  @Test
  void aThreadThatRecoversIsClearedAndWatchedAgain() {
    watcher.advance(Duration.ofSeconds(8));

    core.settle();
    watcher.advance(Duration.ofSeconds(2));

    assertThat(watch.stalled().get()).isEmpty();
    assertThat(log.lines()).endsWith("The core loop responds again");
    watcher.advance(Duration.ofSeconds(6));
    assertThat(watch.stalled().get()).containsExactly("core loop");
  }

  @Test
  void missesThatAreNotInARowNeverAddUp() {
    for (int round = 0; round < 20; round++) {
      watcher.advance(Duration.ofSeconds(6));
      core.settle();
    }

    assertThat(log.lines()).isEmpty();
  }

  @Test
  void aSleepWithAProbeOutstandingIsNotAStall() {
    watcher.advance(Duration.ofSeconds(2));

    watcher.jumpBoth(Duration.ofHours(8));
    watcher.advance(Duration.ofSeconds(2));

    assertThat(watch.stalled().get()).isEmpty();
    assertThat(log.lines()).isEmpty();
  }

  @Test
  void aThreadThatIsNoLongerWatchedIsNotStalled() {
    watcher.advance(Duration.ofSeconds(8));

    watching.cancel();
    watcher.advance(Duration.ofSeconds(2));

    assertThat(watch.stalled().get()).isEmpty();
  }

  @Test
  void aThreadThatRefusesItsProbeDoesNotEndTheWatch() {
    watch.watch(
        "window",
        _ -> {
          throw new IllegalStateException("not started");
        });

    assertThatThrownBy(() -> watcher.advance(Duration.ofSeconds(2))).hasMessage("not started");
    watcher.advance(Duration.ofSeconds(6));

    assertThat(watch.stalled().get()).contains("core loop");
  }
}
