package wakeline.link;

import static wakeline.loop.Durations.reached;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** The link's one timer. It may ring early, so it is not moved for each frame that arrives. */
final class Alarm {
  private final Loop loop;
  private final Runnable ring;
  private Cancellable timer = Cancellable.NONE;
  private @Nullable Duration setFor;

  Alarm(Loop loop, Runnable ring) {
    this.loop = loop;
    this.ring = ring;
  }

  void ringBy(Duration deadline) {
    if (setFor == null || !reached(deadline, setFor)) {
      timer.cancel();
      setFor = deadline;
      timer =
          loop.schedule(
              deadline.minus(loop.elapsed()),
              () -> {
                setFor = null;
                ring.run();
              });
    }
  }

  void disarm() {
    timer.cancel();
    setFor = null;
  }
}
