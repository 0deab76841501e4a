package wakeline.health.guard;

import java.time.Duration;
import java.time.Instant;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;

/**
 * A timer that starts over after a sleep. A gateway that slept too needs a moment before its
 * heartbeat is fresh again, and so does the network. Lives on the core loop.
 */
final class Metronome {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** The calendar ran this far ahead of elapsed time, which stands still in a suspend. */
  private static final Duration SLIP = Duration.ofSeconds(5);

  /** Where elapsed time counts a suspend, only a tick later than any busy machine's shows it. */
  private static final Duration LATE = Duration.ofSeconds(30);

  private final Loop loop;
  private final Runnable woke;
  private Cancellable ticker = Cancellable.NONE;
  private Cancellable timer = Cancellable.NONE;
  private Duration elapsed = Duration.ZERO;
  private Instant wall = Instant.EPOCH;

  /** Takes what to do after a sleep, which has cancelled the timer. */
  Metronome(Loop loop, Runnable woke) {
    this.loop = loop;
    this.woke = woke;
  }

  /**
   * Runs the task after the delay, in place of any other, and watches for a sleep until stopped.
   */
  void after(Duration delay, Runnable task) {
    stop();
    keepTicking();
    timer =
        loop.schedule(
            delay,
            () -> {
              if (slept()) {
                wake();
              } else {
                task.run();
              }
            });
  }

  void stop() {
    ticker.cancel();
    timer.cancel();
  }

  private void keepTicking() {
    elapsed = loop.elapsed();
    wall = loop.wall();
    ticker =
        loop.schedule(
            TICK,
            () -> {
              if (slept()) {
                wake();
              } else {
                keepTicking();
              }
            });
  }

  private void wake() {
    stop();
    woke.run();
  }

  private boolean slept() {
    Duration passed = loop.elapsed().minus(elapsed);
    return Durations.reached(passed, LATE)
        || Durations.reached(Duration.between(wall, loop.wall()).minus(passed), SLIP);
  }
}
