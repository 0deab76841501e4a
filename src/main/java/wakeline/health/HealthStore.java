package wakeline.health;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Where one connection's history and its mark are kept. No call blocks. */
public interface HealthStore {

  /** What was kept. */
  record Stored(List<HealthEvent> events, Optional<Instant> lookedAt, boolean shouldRun) {
    public static final Stored NOTHING = new Stored(List.of(), Optional.empty(), false);
  }

  /** Answers on any thread, with nothing if the store cannot be read. */
  void load(Consumer<Stored> loaded);

  void record(Instant lookedAt, List<HealthEvent> changed, List<HealthEvent> dropped);

  void markShouldRun(boolean shouldRun);
}
