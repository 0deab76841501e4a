package wakeline.health.cron;

import java.time.Instant;
import java.util.List;

/**
 * A job, compared with its schedule.
 *
 * @param missed the times at which it should have run and did not, oldest first
 * @param caveat what cannot be known about it, or empty
 */
public record JobReport(CronJob job, Status status, List<Instant> missed, String caveat) {

  static final int MAX_MISSES = 1000;

  /** The worst comes first. */
  public enum Status {
    /** Its next date has passed, and the scheduler has not taken it up. */
    OVERDUE,
    /** The next date moved on without a run. */
    SKIPPED,
    /** It missed runs, and has been running again for over a day. */
    RECOVERED,
    NONE_MISSED
  }

  public JobReport {
    missed = List.copyOf(missed);
  }

  public boolean needsAttention() {
    return status == Status.OVERDUE || status == Status.SKIPPED;
  }

  /** Returns text such as "1 run" or "12 runs". */
  public String missedInWords() {
    if (missed.size() >= MAX_MISSES) {
      return MAX_MISSES + " runs or more";
    }
    return missed.size() + (missed.size() == 1 ? " run" : " runs");
  }
}
