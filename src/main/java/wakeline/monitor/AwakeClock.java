package wakeline.monitor;

import java.time.Duration;
import java.time.Instant;
import wakeline.io.OperatingSystem;
import wakeline.loop.Clock;
import wakeline.loop.Loop;
import wakeline.loop.ThreadLoop;

/**
 * Measures elapsed time without the time that the machine sleeps. Windows's own clock counts sleep,
 * so there this one ticks and leaves out each long gap between two ticks. That also covers Modern
 * Standby, in which the system runs on and only its programs are paused.
 */
public final class AwakeClock implements Clock {
  private static final Duration TICK = Duration.ofSeconds(5);
  private static final Duration MAX_TICK_DELAY = Duration.ofSeconds(20);

  private final Loop loop;
  private Duration lastReading;
  private Duration asleep = Duration.ZERO;

  private static final class Shared {
    static final Clock CLOCK =
        OperatingSystem.current() == OperatingSystem.WINDOWS
            ? start(new ThreadLoop("wakeline-awake-clock"))
            : Clock.system();
  }

  private AwakeClock(Loop loop) {
    this.loop = loop;
    lastReading = loop.elapsed();
  }

  public static Clock system() {
    return Shared.CLOCK;
  }

  /** Starts a clock on a loop whose own elapsed time counts sleep. */
  static Clock start(Loop loop) {
    var clock = new AwakeClock(loop);
    clock.tick();
    return clock;
  }

  @Override
  public synchronized Duration elapsed() {
    Duration now = loop.elapsed();
    Duration gap = now.minus(lastReading);
    if (gap.compareTo(MAX_TICK_DELAY) > 0) {
      asleep = asleep.plus(gap);
    }
    lastReading = now;
    return now.minus(asleep);
  }

  @Override
  public Instant wall() {
    return loop.wall();
  }

  private void tick() {
    var _ = elapsed();
    loop.schedule(TICK, this::tick);
  }
}
