package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** When a job is meant to run. */
public sealed interface Schedule {

  /**
   * It runs at the wall-clock times of a cron expression.
   *
   * @param zone empty for the server's own, which it does not report
   * @param lateLimit present if a run that would be later than this is skipped
   */
  record Cron(String expression, Optional<ZoneId> zone, Optional<Duration> lateLimit)
      implements Schedule {
    public Cron(String expression) {
      this(expression, Optional.empty(), Optional.empty());
    }
  }

  /** It runs this long after the end of its last run. */
  record Every(Duration interval) implements Schedule {}

  /** It runs at this time, which is empty if it cannot be read, and never again. */
  record Once(Optional<Instant> at) implements Schedule {}

  /** A kind that Wakeline does not know. */
  record Other() implements Schedule {}
}
