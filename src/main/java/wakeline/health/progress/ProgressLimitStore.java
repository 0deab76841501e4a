package wakeline.health.progress;

import java.util.function.Consumer;
import wakeline.store.StoreResult;

/** Keeps one connection's limits. Neither call blocks, and each may report on any thread. */
public interface ProgressLimitStore {

  /** Reports nothing if no limits are stored, or they cannot be read. */
  void load(Consumer<ProgressLimits> found);

  void save(ProgressLimits limits, Consumer<StoreResult<ProgressLimits>> done);
}
