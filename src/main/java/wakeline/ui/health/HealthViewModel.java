package wakeline.ui.health;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.health.HealthMonitor;
import wakeline.health.cron.CronChecker;
import wakeline.loop.Cancellable;
import wakeline.ui.health.HistoryViewModel.Range;
import wakeline.ui.kit.FxBridge;

/** Follows a connection's health, but only while the pane is in view. */
final class HealthViewModel {
  /** This is longer than the interval of the checks, so it matters only when one is slow. */
  private static final Duration REFRESH_DELAY = Duration.ofSeconds(6);

  private final HealthMonitor health;
  private final Optional<CronChecker> cron;
  private final FxBridge bridge;
  private final InstantSource clock;
  private final ObjectProperty<HealthSnapshot> snapshot;
  private final ObservableValue<Boolean> shouldRun;
  private final ObjectProperty<Range> uptimeRange = new SimpleObjectProperty<>(Range.DAY);
  private @Nullable Cancellable watch;

  HealthViewModel(
      HealthMonitor health, Optional<CronChecker> cron, FxBridge bridge, InstantSource clock) {
    this.health = health;
    this.cron = cron;
    this.bridge = bridge;
    this.clock = clock;
    snapshot = new SimpleObjectProperty<>(read());
    shouldRun = bridge.observe(health.shouldRun());
    bridge.observe(health.report()).subscribe((_, _) -> update());
    bridge.observe(health.alarms()).subscribe((_, _) -> update());
    bridge.observe(health.history()).subscribe((_, _) -> update());
  }

  ObservableValue<HealthSnapshot> snapshot() {
    return snapshot;
  }

  ObjectProperty<Range> uptimeRange() {
    return uptimeRange;
  }

  /** The charts follow the snapshot, so that they cost nothing while the pane is out of view. */
  ObservableValue<UptimeChart> uptime() {
    return Bindings.createObjectBinding(
        () -> UptimeChart.of(health.uptime().get(), snapshot.get(), uptimeRange.get()),
        snapshot,
        uptimeRange);
  }

  ObservableValue<RoundTripChart> roundTrips() {
    return snapshot.map(it -> RoundTripChart.of(health.roundTrips().get(), it.now()));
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
      bridge.schedule(REFRESH_DELAY, () -> refreshIfUnchanged(now));
    }
  }

  /** Keeps the ages on screen growing while a check hangs. */
  private void refreshIfUnchanged(HealthSnapshot shown) {
    if (shown.equals(snapshot.get())) {
      update();
    }
  }

  private HealthSnapshot read() {
    return new HealthSnapshot(
        health.report().get(),
        health.alarms().get(),
        health.history().get(),
        cron.map(it -> it.report().get().waitingJobs()).orElse(0),
        clock.instant());
  }
}
