package wakeline.ui.health;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.health.HealthMonitor;
import wakeline.loop.Cancellable;
import wakeline.ui.kit.FxBridge;

/** Follows a connection's health while somebody is looking, and does no work while nobody is. */
final class HealthViewModel {
  /** Longer than the time between two looks, so that it acts only when one is slow. */
  private static final int REFRESH_AFTER_SECONDS = 6;

  private final HealthMonitor health;
  private final FxBridge bridge;
  private final InstantSource clock;
  private final ReadOnlyObjectWrapper<HealthSnapshot> snapshot;
  private final ObservableValue<Boolean> shouldRun;
  private @Nullable Cancellable watch;

  HealthViewModel(HealthMonitor health, FxBridge bridge, InstantSource clock) {
    this.health = health;
    this.bridge = bridge;
    this.clock = clock;
    snapshot = new ReadOnlyObjectWrapper<>(read());
    shouldRun = bridge.observe(health.shouldRun());
    bridge.observe(health.report()).subscribe((_, _) -> update());
    bridge.observe(health.alarms()).subscribe((_, _) -> update());
    bridge.observe(health.history()).subscribe((_, _) -> update());
  }

  ObservableValue<HealthSnapshot> snapshot() {
    return snapshot.getReadOnlyProperty();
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
      HealthSnapshot now = read();
      snapshot.set(now);
      CompletableFuture.delayedExecutor(REFRESH_AFTER_SECONDS, SECONDS, bridge)
          .execute(() -> refreshIfUnchanged(now));
    }
  }

  /** Evidence grows old on screen even while a look hangs. */
  private void refreshIfUnchanged(HealthSnapshot shown) {
    if (shown.equals(snapshot.get())) {
      update();
    }
  }

  private HealthSnapshot read() {
    return new HealthSnapshot(
        health.report().get(), health.alarms().get(), health.history().get(), clock.instant());
  }
}
