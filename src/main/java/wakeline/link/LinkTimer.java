package wakeline.link;

import static wakeline.loop.Durations.reached;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** Runs the link's one timer. Firing early is harmless, so a later deadline does not move it. */
final class LinkTimer {
  private final Loop loop;
  private final Runnable onExpiry;
  private Cancellable timer = Cancellable.NONE;
  private @Nullable Duration scheduledFor;

  LinkTimer(Loop loop, Runnable onExpiry) {
    this.loop = loop;
    this.onExpiry = onExpiry;
  }

  void fireBy(Duration deadline) {
    if (scheduledFor == null || !reached(deadline, scheduledFor)) {
      timer.cancel();
      scheduledFor = deadline;
      timer =
          loop.schedule(
              deadline.minus(loop.elapsed()),
              () -> {
                scheduledFor = null;
                onExpiry.run();
              });
    }
  }

  void cancel() {
    timer.cancel();
    scheduledFor = null;
  }
}
