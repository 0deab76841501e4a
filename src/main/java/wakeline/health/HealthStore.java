package wakeline.health;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.store.StoreResult;

/** Keeps one connection's history, and whether its gateway should be running. No call blocks. */
public interface HealthStore {

  record Stored(
      List<HealthEvent> events,
      List<UptimePeriod> uptime,
      Optional<Instant> checkedAt,
      boolean shouldRun) {
    static final Stored NOTHING = new Stored(List.of(), List.of(), Optional.empty(), false);
  }

  /** The callback may run on any thread. */
  void load(Consumer<StoreResult<Stored>> loaded);

  void record(Instant checkedAt, List<HealthEvent> changed, List<HealthEvent> dropped);

  /** Adds or extends these periods, and forgets those that ended before the given time. */
  void recordUptime(List<UptimePeriod> changed, Instant keepFrom);

  void markShouldRun(boolean shouldRun);
}
