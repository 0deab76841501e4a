package wakeline.health.progress;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Entry;
import wakeline.chat.view.RunningTurn;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.progress.TurnProgress.Stage;
import wakeline.loop.FakeLoop;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

class TurnMonitorTest {
  private final FakeLoop loop = new FakeLoop();
  private final Publisher<List<RunningTurn>> running = new Publisher<>(List.of());
  private final List<Entry> steps = new ArrayList<>();
  private boolean diskFull;
  private final TurnMonitor watch =
      new TurnMonitor(
          loop,
          running,
          new ProgressLimitStore() {
            @Override
            public void load(Consumer<ProgressLimits> found) {}

            @Override
            public void save(ProgressLimits limits, Consumer<StoreResult<ProgressLimits>> done) {
              done.accept(
                  diskFull ? new StoreResult.Failed<>("Full.") : new StoreResult.Ok<>(limits));
            }
          });

  @BeforeEach
  void begin() {
    publish(false, true);
  }

  @Test
  void aLongQuietStepIsDegradedAndOnlyLaterOfferedStop() {
    add(new Entry.Tool("1", "terminal", "make", true));

    loop.advance(ofMinutes(5).minusSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
    assertThat(watch.statuses().get()).isEmpty();

    loop.advance(ofSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
    assertThat(watch.statuses().get())
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.component()).isEqualTo(Component.CHAT_BACKEND);
              assertThat(row.level()).isEqualTo(HealthLevel.DEGRADED);
              assertThat(row.toString()).contains("“terminal” is running.").doesNotContain("Taxes");
            });

    loop.advance(ofMinutes(10).minusSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
    loop.advance(ofSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.STOP_OFFERED);

    steps.clear();
    add(done("make", "built"));
    loop.advance(ofSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
    assertThat(watch.statuses().get()).isEmpty();
  }

  @Test
  void aBusyRetryLoopIsFlaggedHoweverMuchItTalks() {
    eachTenSeconds(
        36,
        i -> {
          add(new Entry.Reply("Let me try that again."));
          add(failed("curl api", "refused at 10:" + i));
        });

    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
    assertThat(turn().activity()).isEqualTo("“terminal” has failed in the same way 36 times.");
    assertThat(turn().steps()).isEqualTo(1);
  }

  @Test
  void varyingTheCallDoesNotHideTheSameError() {
    eachTenSeconds(36, i -> add(failed("curl api?try=" + i, "refused")));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
  }

  @Test
  void twoFailuresInTurnAreALoop() {
    eachTenSeconds(36, i -> add(failed("step " + i % 2, "error " + i % 2)));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
  }

  @Test
  void aPollAdvancesOnlyWhileItsResultChanges() {
    eachTenSeconds(60, i -> add(done("status", i + "%")));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
    eachTenSeconds(31, _ -> add(done("status", "59%")));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
  }

  @Test
  void editsBetweenFailingTestsAreProgress() {
    eachTenSeconds(
        120,
        i -> {
          add(done("edit " + i, "ok"));
          add(failed("run tests", "1 failed"));
        });
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
  }

  @Test
  void streamedAnswerAndReasoningKeepATurnGoingButFinishNoStep() {
    eachTenSeconds(60, _ -> add(new Entry.Reasoning("Hmm.", Duration.ZERO)));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
    eachTenSeconds(60, _ -> add(new Entry.Reply("Word")));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
    assertThat(turn().steps()).isZero();
  }

  @Test
  void statusTextAndBlankOutputAreNotProgress() {
    eachTenSeconds(
        31,
        i -> {
          add(new Entry.Note("Retrying in " + i + " s"));
          add(new Entry.Reply("\n "));
        });
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
  }

  @Test
  void waitingForTheUserIsNoStallAndTheAnswerStartsTheCountAgain() {
    loop.advance(ofMinutes(4));
    publish(true, true);
    loop.advance(ofHours(1));
    assertThat(turn().stage()).isEqualTo(Stage.WAITING);

    publish(false, true);
    loop.advance(ofMinutes(4));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
  }

  @Test
  void timeAsleepOrUnheardIsNotCountedAndTheRestIs() {
    loop.advance(ofMinutes(2));
    loop.jumpWall(ofHours(8));
    loop.jumpBoth(ofHours(8));
    loop.settle();
    publish(false, false);
    loop.advance(ofHours(1));
    assertThat(turn().stage()).isEqualTo(Stage.UNHEARD);
    assertThat(turn().stalled()).isEqualTo(ofMinutes(2));

    publish(false, true);
    loop.advance(ofMinutes(3));
    assertThat(turn().stage()).isEqualTo(Stage.DEGRADED);
  }

  @Test
  void theEndOfATurnClearsItsFindingAtOnceAndLeavesNoTimer() {
    loop.advance(ofMinutes(6));
    running.set(List.of());

    assertThat(watch.statuses().get()).isEmpty();
    assertThat(watch.turns().get()).isEmpty();
    assertThat(loop.pendingTasks()).isZero();
  }

  @Test
  void theNextTurnOfAChatStartsAfresh() {
    loop.advance(ofMinutes(20));
    running.set(List.of(new RunningTurn("chat", "Taxes", 2, List.of(), false, true)));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);
  }

  @Test
  void newLimitsApplyToARunningTurnOnlyOnceSaved() {
    var strict = new ProgressLimits(ofSeconds(10), ofSeconds(20));
    List<StoreResult<ProgressLimits>> results = new ArrayList<>();
    diskFull = true;
    watch.setLimits(strict, results::add);
    loop.advance(ofSeconds(30));
    assertThat(turn().stage()).isEqualTo(Stage.ADVANCING);

    diskFull = false;
    watch.setLimits(strict, results::add);
    loop.advance(ofSeconds(1));
    assertThat(turn().stage()).isEqualTo(Stage.STOP_OFFERED);
    assertThat(results)
        .containsExactly(new StoreResult.Failed<>("Full."), new StoreResult.Ok<>(strict));
  }

  private void eachTenSeconds(int times, IntConsumer work) {
    for (int i = 0; i < times; i++) {
      work.accept(i);
      loop.advance(ofSeconds(10));
    }
  }

  private void add(Entry entry) {
    steps.add(entry);
    publish(false, true);
  }

  private void publish(boolean waits, boolean heard) {
    running.set(List.of(new RunningTurn("chat", "Taxes", 1, List.copyOf(steps), waits, heard)));
  }

  private TurnProgress turn() {
    return watch.turns().get().getFirst();
  }

  private static Entry done(String call, String result) {
    return new Entry.Tool("", "terminal", "", false, call, result, false, Duration.ZERO, List.of());
  }

  private static Entry failed(String call, String error) {
    return new Entry.Tool("", "terminal", "", false, call, error, true, Duration.ZERO, List.of());
  }
}
