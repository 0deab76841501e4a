package wakeline.loop;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Runs a task once for any number of requests, by the earliest time that one of them names. */
public final class Debouncer {
  private final Loop loop;
  private final Runnable task;
  private Cancellable timer = Cancellable.NONE;
  private @Nullable Duration dueAt;

  /** Every method must be called on the loop. */
  public Debouncer(Loop loop, Runnable task) {
    this.loop = loop;
    this.task = task;
  }

  /** A negative delay counts as none. */
  public void runWithin(Duration delay) {
    Duration wait = Durations.max(delay, Duration.ZERO);
    Duration due = loop.elapsed().plus(wait);
    if (dueAt == null || due.compareTo(dueAt) < 0) {
      timer.cancel();
      dueAt = due;
      timer =
          loop.schedule(
              wait,
              () -> {
                dueAt = null;
                task.run();
              });
    }
  }

  public void cancel() {
    timer.cancel();
    dueAt = null;
  }
}
