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
final class SleepAwareTimer {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** The calendar ran this far ahead of elapsed time, which stands still in a suspend. */
  private static final Duration MAX_CLOCK_DRIFT = Duration.ofSeconds(5);

  /** Where elapsed time counts a suspend, only a tick later than any busy machine's shows it. */
  private static final Duration MAX_TICK_DELAY = Duration.ofSeconds(30);

  private final Loop loop;
  private final Runnable onWake;
  private Cancellable ticker = Cancellable.NONE;
  private Cancellable timer = Cancellable.NONE;
  private Duration elapsed = Duration.ZERO;
  private Instant wall = Instant.EPOCH;

  /** Takes what to do after a sleep, which has cancelled the timer. */
  SleepAwareTimer(Loop loop, Runnable onWake) {
    this.loop = loop;
    this.onWake = onWake;
  }

  /**
   * Runs the task after the delay, in place of any other, and watches for a sleep until stopped.
   */
  void schedule(Duration delay, Runnable task) {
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
    onWake.run();
  }

  private boolean slept() {
    Duration passed = loop.elapsed().minus(elapsed);
    return Durations.reached(passed, MAX_TICK_DELAY)
        || Durations.reached(Duration.between(wall, loop.wall()).minus(passed), MAX_CLOCK_DRIFT);
  }
}
