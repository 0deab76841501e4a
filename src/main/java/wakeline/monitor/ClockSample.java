package wakeline.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import wakeline.io.OperatingSystem;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/** Holds both clocks at one tick. OSHI has no wake event, so a gap between samples shows one. */
record ClockSample(Instant wall, Duration elapsed) {
  /** This is longer than a busy machine delays a tick, and shorter than any real sleep. */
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
   * Returns how long the process did not run, if that suggests a sleep. A suspend moves only the
   * wall clock on Linux and macOS, but both clocks on Windows. App Nap also moves both.
   */
  Optional<Duration> gapSince(ClockSample previous, OperatingSystem os) {
    Duration onWall = Duration.between(previous.wall, wall);
    Duration onElapsed = elapsed.minus(previous.elapsed);
    boolean mayBeNapping = os == OperatingSystem.MAC && onElapsed.compareTo(MAX_APP_NAP) < 0;
    Duration gap = mayBeNapping ? onWall.minus(onElapsed) : Durations.max(onWall, onElapsed);
    return gap.compareTo(MIN_SLEEP) >= 0 ? Optional.of(gap) : Optional.empty();
  }

  /** Holds the machine's uptime, which counts a suspend even where the wall clock misses it. */
  record Uptime(Duration sinceBoot, Duration elapsed) {

    /** Returns the time that only uptime counted, so a slow query does not look like a sleep. */
    Optional<Duration> gapSince(Uptime previous) {
      Duration gap = sinceBoot.minus(previous.sinceBoot).minus(elapsed.minus(previous.elapsed));
      // Uptime comes in whole seconds.
      return gap.compareTo(MIN_SLEEP.plusSeconds(1)) >= 0 ? Optional.of(gap) : Optional.empty();
    }
  }
}
