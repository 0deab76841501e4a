package wakeline.ui.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.progress.ProgressLimitStore;
import wakeline.health.progress.ProgressLimits;
import wakeline.health.progress.TurnMonitor;
import wakeline.health.progress.TurnProgress;
import wakeline.link.CallResult;
import wakeline.loop.FakeLoop;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;
import wakeline.ui.kit.FxBridge;

class TurnsViewModelTest {
  private final FakeLoop loop = new FakeLoop();
  private final TurnMonitor watch =
      new TurnMonitor(
          loop,
          new Publisher<>(List.of()),
          new ProgressLimitStore() {
            @Override
            public void load(Consumer<ProgressLimits> found) {}

            @Override
            public void save(ProgressLimits limits, Consumer<StoreResult<ProgressLimits>> done) {
              done.accept(new StoreResult.Ok<>(limits));
            }
          });
  private final TurnsViewModel model =
      new TurnsViewModel(
          watch, (_, done) -> done.accept(new CallResult.NeverSent<>()), new FxBridge(loop));

  @ParameterizedTest
  @CsvSource({
    "90, 10 min, 90, 600",
    "1h 5s, 24h, 3605, 86400",
    "2.5 min, 1 h 1 min 1 s, 150, 3661"
  })
  void savedLimitsAreShownInWordsThatSaveTheSame(String hold, String stop, int first, int second) {
    var wanted = new ProgressLimits(Duration.ofSeconds(first), Duration.ofSeconds(second));
    save(hold, stop);
    assertThat(watch.limits().get()).isEqualTo(wanted);

    save(model.holdAfter().get(), model.stopAfter().get());
    assertThat(model.saveNotice().getValue().text()).startsWith("Saved.");
    assertThat(watch.limits().get()).isEqualTo(wanted);
  }

  @ParameterizedTest
  @CsvSource({
    "soon, 10 min, Hold new work: That is not a time.",
    "1, 10 min, Hold new work: That is out of range.",
    "5 min, '', Offer Stop: Enter a time",
    "10 min, 600, Stop must be offered later"
  })
  void badLimitsAreRefusedAndStayInTheForm(String hold, String stop, String error) {
    save(hold, stop);
    assertThat(model.saveNotice().getValue().text()).startsWith(error);
    assertThat(model.holdAfter().get()).isEqualTo(hold);
    assertThat(watch.limits().get()).isEqualTo(ProgressLimits.DEFAULT);
  }

  @Test
  void aStopThatCouldNotBeSentSaysSo() {
    model.stop(new TurnProgress("c", 1, "", TurnProgress.Stage.STOP_OFFERED, Duration.ZERO, 0, ""));
    loop.settle();
    assertThat(model.stopNotice().getValue().text()).contains("was not stopped");
  }

  private void save(String hold, String stop) {
    model.holdAfter().set(hold);
    model.stopAfter().set(stop);
    model.save();
    loop.settle();
  }
}
