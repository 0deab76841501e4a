package wakeline.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import wakeline.io.OperatingSystem;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/** Both clocks at one tick. OSHI has no wake event, so a wake is a gap between two of these. */
record ClockSample(Instant wall, Duration elapsed) {
  /** Longer than a busy machine delays a tick, and shorter than any real sleep. */
  static final Duration MIN_SLEEP = Duration.ofMillis(1500);

  /**
   * App Nap delays a timer by seconds. After a longer stop the link is in doubt, whatever its
   * cause.
   */
  private static final Duration MAX_APP_NAP = Duration.ofMinutes(1);

  static ClockSample of(Clock clock) {
    return new ClockSample(clock.wall(), clock.elapsed());
  }

  /**
   * How long the process did not run, if that suggests a sleep. A suspend moves only the wall clock
   * on Linux and macOS, but both clocks on Windows. App Nap moves both too, by delaying timers.
   */
  Optional<Duration> gapSince(ClockSample previous, OperatingSystem os) {
    Duration onWall = Duration.between(previous.wall, wall);
    Duration onElapsed = elapsed.minus(previous.elapsed);
    boolean mayBeNapping = os == OperatingSystem.MAC && onElapsed.compareTo(MAX_APP_NAP) < 0;
    Duration gap = mayBeNapping ? onWall.minus(onElapsed) : Durations.max(onWall, onElapsed);
    return gap.compareTo(MIN_SLEEP) >= 0 ? Optional.of(gap) : Optional.empty();
  }

  /** The machine's uptime, which counts a suspend even where the wall clock is left behind. */
  record Uptime(Duration sinceBoot, Duration elapsed) {

    /** Time that uptime counted and the process did not, so a slow reading is no gap. */
    Optional<Duration> gapSince(Uptime previous) {
      Duration gap = sinceBoot.minus(previous.sinceBoot).minus(elapsed.minus(previous.elapsed));
      // Uptime comes in whole seconds.
      return gap.compareTo(MIN_SLEEP.plusSeconds(1)) >= 0 ? Optional.of(gap) : Optional.empty();
    }
  }
}
