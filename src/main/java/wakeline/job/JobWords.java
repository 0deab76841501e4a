package wakeline.job;

import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.Schedule;

/** What the window and the command say of a job. */
public final class JobWords {
  private JobWords() {}

  /** Returns words such as "Weekdays at 8:30 (UTC+02:00)". */
  public static String schedule(CronJob job) {
    if (job.schedule() instanceof Schedule.Other) {
      return job.when();
    }
    String words = ScheduleForm.of(job.schedule(), ZoneOffset.UTC).describe();
    return job.schedule() instanceof Schedule.Cron cron
        ? words
            + cron.zone()
                .or(() -> job.clockReading().map(OffsetDateTime::getOffset))
                .map(it -> " (" + zone(it) + ")")
                .orElse("")
        : words;
  }

  public static String zone(ZoneId zone) {
    return zone instanceof ZoneOffset offset
        ? ZoneId.ofOffset("UTC", offset).getId()
        : zone.getId();
  }

  public static String runStart(JobService.RunStart start) {
    return switch (start) {
      case ENDED -> "The job has run.";
      case DUE -> "The job is due now. It runs within a minute if the gateway service is running.";
      case WAS_RUNNING -> "The job is running already, so the gateway may not start it again.";
      case TAKEN -> "The gateway has started the job, and it may still be running.";
      case TAKEN_EARLIER ->
          "The job has become due or has run since your last try, so it was not started again.";
    };
  }
}
