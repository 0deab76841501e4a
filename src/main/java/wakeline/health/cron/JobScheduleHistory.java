package wakeline.health.cron;

import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * What Wakeline remembers of a job, because Hermes keeps no trace of an edit or of a pause that has
 * ended.
 *
 * @param when the schedule as last seen
 * @param clockReading the job's newest reading of the server's clock, to notice a change of zone
 * @param knownSince the first check that showed this schedule
 * @param excusedUntil no run that was due until then counts as missed
 */
public record JobScheduleHistory(
    String when,
    boolean paused,
    @Nullable OffsetDateTime clockReading,
    Instant knownSince,
    Instant excusedUntil) {

  static JobScheduleHistory first(CronJob job, Instant now) {
    return of(job, now, Instant.EPOCH);
  }

  /**
   * A resume or an edit may have happened at any time since the last check, so all of it is
   * excused.
   */
  JobScheduleHistory after(CronJob job, Instant now) {
    OffsetDateTime before = clockReading;
    boolean moved =
        before != null
            && job.clockReading()
                .filter(r -> !ZoneCandidates.oneZoneMatches(before, r))
                .isPresent();
    boolean resumed = paused && job.state() != CronJob.State.PAUSED;
    return moved || resumed || !when.equals(job.when())
        ? of(job, now, now)
        : of(job, knownSince, excusedUntil);
  }

  JobScheduleHistory dismissed(Instant now) {
    return new JobScheduleHistory(when, paused, clockReading, knownSince, now);
  }

  private static JobScheduleHistory of(CronJob job, Instant knownSince, Instant excusedUntil) {
    return new JobScheduleHistory(
        job.when(),
        job.state() == CronJob.State.PAUSED,
        job.clockReading().orElse(null),
        knownSince,
        excusedUntil);
  }
}
