package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.Run;
import wakeline.health.cron.Schedule;

/** A cron job's record, which is the same in {@code cron/jobs.json} and over REST. */
final class CronFormats {
  private static final long LONGEST_INTERVAL_MINUTES = Duration.ofDays(36_500).toMinutes();

  private CronFormats() {}

  static CronJob job(JsonNode job, List<Run> runs) {
    long ended = runs.stream().filter(run -> run.end() != null).count();
    JsonNode schedule = job.path("schedule");
    String when = Json.text(schedule, "expr", "display", "run_at");
    return new CronJob(
        id(job),
        Json.text(job, "name", "id"),
        schedule(schedule),
        when.isEmpty() ? Json.text(job, "schedule_display", "schedule") : when,
        (Json.text(job, "prompt") + "\n" + Json.text(job, "script")).strip(),
        state(job),
        PythonTime.parse(Json.text(job, "created_at")).orElse(null),
        PythonTime.parse(Json.text(job, "last_run_at")).orElse(null),
        instant(Json.text(job, "next_run_at")).orElse(null),
        failure(job),
        runs,
        ended < completed(job));
  }

  static String id(JsonNode job) {
    return Json.text(job, "id", "job_id");
  }

  /** How many runs have ended, by the job's own count. */
  static int completed(JsonNode job) {
    return job.path("repeat").path("completed").asInt();
  }

  /** A row of the ledger of attempts. */
  static Optional<Run> attempt(String status, String claimedAt, String finishedAt) {
    return instant(claimedAt)
        .map(
            start ->
                switch (status) {
                  case "claimed", "running" -> new Run(start, null);
                  // Its end is when a later gateway noticed, and would hide the outage in between.
                  case "unknown" -> new Run(start, start);
                  default -> new Run(start, instant(finishedAt).orElse(start));
                });
  }

  private static Schedule schedule(JsonNode schedule) {
    long minutes = schedule.path("minutes").asLong();
    return switch (Json.text(schedule, "kind")) {
      case "cron" -> new Schedule.Cron(Json.text(schedule, "expr"));
      case "once" -> new Schedule.Once();
      case "interval" ->
          minutes > 0 && minutes <= LONGEST_INTERVAL_MINUTES
              ? new Schedule.Every(Duration.ofMinutes(minutes))
              : new Schedule.Other();
      default -> new Schedule.Other();
    };
  }

  /** Hermes 0.19 goes by {@code enabled} alone, and later ones also by a mark of a pause. */
  private static CronJob.State state(JsonNode job) {
    if (job.path("enabled").asBoolean(true) && !Json.text(job, "state").equals("paused")) {
      return CronJob.State.ACTIVE;
    }
    return Json.text(job, "state").equals("completed")
        ? CronJob.State.FINISHED
        : CronJob.State.PAUSED;
  }

  private static String failure(JsonNode job) {
    String cause = Json.text(job, "last_error", "last_delivery_error");
    boolean failed = Json.text(job, "last_status").equals("error");
    return cause.isEmpty() && failed ? "Hermes gives no reason." : cause;
  }

  static Optional<Instant> instant(String text) {
    return PythonTime.parse(text).map(OffsetDateTime::toInstant);
  }
}
