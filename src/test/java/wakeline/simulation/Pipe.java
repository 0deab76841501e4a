package wakeline.simulation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import wakeline.loop.FakeLoop;

/** One direction of a socket. Like TCP it keeps order, so a cut holds back all that follows. */
public final class Pipe {
  private final FakeLoop time;
  private final Duration latency;
  private final Queue<Runnable> stuck = new ArrayDeque<>();
  private boolean cut;
  private boolean destroyed;

  public Pipe(FakeLoop time, Duration latency) {
    this.time = time;
    this.latency = latency;
  }

  void put(Runnable arrival) {
    time.schedule(
        latency,
        () -> {
          stuck.add(arrival);
          drain();
        });
  }

  boolean flows() {
    return !cut && !destroyed;
  }

  void cut() {
    cut = true;
  }

  /** Delivers, however late, all that the cut held back. */
  void release() {
    cut = false;
    drain();
  }

  void destroy() {
    destroyed = true;
  }

  private void drain() {
    while (flows() && !stuck.isEmpty()) {
      stuck.remove().run();
    }
  }
}
