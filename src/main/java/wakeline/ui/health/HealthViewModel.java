package wakeline.ui.health;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.health.Health;
import wakeline.loop.Cancellable;
import wakeline.ui.kit.FxBridge;

/** Follows a connection's health while somebody is looking, and does no work while nobody is. */
final class HealthViewModel {
  /** Longer than the time between two looks, so that it acts only when one is slow. */
  private static final int AGE_AFTER_SECONDS = 6;

  private final Health health;
  private final FxBridge fx;
  private final InstantSource clock;
  private final ReadOnlyObjectWrapper<Sight> sight;
  private final ObservableValue<Boolean> shouldRun;
  private @Nullable Cancellable watch;

  HealthViewModel(Health health, FxBridge fx, InstantSource clock) {
    this.health = health;
    this.fx = fx;
    this.clock = clock;
    sight = new ReadOnlyObjectWrapper<>(read());
    shouldRun = fx.observe(health.shouldRun());
    fx.observe(health.look()).subscribe((_, _) -> update());
    fx.observe(health.alarms()).subscribe((_, _) -> update());
    fx.observe(health.history()).subscribe((_, _) -> update());
  }

  ObservableValue<Sight> sight() {
    return sight.getReadOnlyProperty();
  }

  ObservableValue<Boolean> shouldRun() {
    return shouldRun;
  }

  void markShouldRun(boolean mark) {
    health.markShouldRun(mark);
  }

  void checkNow() {
    health.refresh();
  }

  void setInView(boolean inView) {
    if (watch != null) {
      watch.cancel();
    }
    watch = inView ? health.watch() : null;
    update();
  }

  private void update() {
    if (watch != null) {
      Sight now = read();
      sight.set(now);
      CompletableFuture.delayedExecutor(AGE_AFTER_SECONDS, SECONDS, fx)
          .execute(() -> ageIfStill(now));
    }
  }

  /** Evidence grows old on screen even while a look hangs. */
  private void ageIfStill(Sight shown) {
    if (shown.equals(sight.get())) {
      update();
    }
  }

  private Sight read() {
    return new Sight(
        health.look().get(), health.alarms().get(), health.history().get(), clock.instant());
  }
}
