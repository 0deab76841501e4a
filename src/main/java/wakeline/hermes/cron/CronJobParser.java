package wakeline.hermes.cron;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.JobRun;
import wakeline.health.cron.Schedule;
import wakeline.hermes.wire.PythonTime;
import wakeline.io.Json;

/** Reads a cron job's record, which is the same in {@code cron/jobs.json} and over REST. */
final class CronJobParser {
  private static final long MAX_INTERVAL_MINUTES = Duration.ofDays(36_500).toMinutes();
  private static final long MAX_GRACE_MINUTES = Duration.ofDays(1).toMinutes();

  /** Unless a job says otherwise, Hermes allows half its period, and never more than this. */
  private static final Duration MAX_DEFAULT_GRACE = Duration.ofHours(2);

  private CronJobParser() {}

  static CronJob job(JsonNode job, List<JobRun> runs) {
    long ended = runs.stream().filter(run -> run.end() != null).count();
    Schedule schedule = schedule(job);
    String when = Json.text(job.path("schedule"), "expr", "display", "run_at");
    if (schedule instanceof Schedule.Cron cron) {
      // The zone is part of the text, so that a change of zone counts as an edit of the schedule.
      when += cron.zone().map(zone -> " (" + zone + ")").orElse("");
    }
    return new CronJob(
        id(job),
        Json.text(job, "name", "id"),
        schedule,
        when.isEmpty() ? Json.text(job, "schedule_display", "schedule") : when,
        (Json.text(job, "prompt") + "\n" + Json.text(job, "script")).strip(),
        isScriptOnly(job),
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

  static boolean isScriptOnly(JsonNode job) {
    return job.path("no_agent").asBoolean();
  }

  /** Returns how many runs have ended, by the job's own count. */
  static int completed(JsonNode job) {
    return job.path("repeat").path("completed").asInt();
  }

  /** Reads a row of the ledger of attempts. A row that records missed runs gives nothing. */
  static Optional<JobRun> attempt(String status, String claimedAt, String finishedAt) {
    return instant(claimedAt)
        .filter(_ -> !status.equals("missed"))
        .map(
            start ->
                switch (status) {
                  case "claimed", "running" -> new JobRun(start, null);
                  // Its recorded end is when a later gateway noticed it, which would hide the
                  // outage.
                  case "unknown" -> new JobRun(start, start);
                  default -> new JobRun(start, instant(finishedAt).orElse(start));
                });
  }

  static Schedule schedule(JsonNode job) {
    JsonNode schedule = job.path("schedule");
    long minutes = schedule.path("minutes").asLong();
    return switch (Json.text(schedule, "kind")) {
      case "cron" -> new Schedule.Cron(Json.text(schedule, "expr"), zone(job), lateLimit(job));
      case "once" -> new Schedule.Once(instant(Json.text(schedule, "run_at")));
      case "interval" ->
          minutes > 0 && minutes <= MAX_INTERVAL_MINUTES
              ? new Schedule.Every(Duration.ofMinutes(minutes))
              : new Schedule.Other();
      default -> new Schedule.Other();
    };
  }

  /** Hermes takes the profile's zone in place of one that it does not know. */
  private static Optional<ZoneId> zone(JsonNode job) {
    return Optional.of(Json.text(job, "timezone").strip())
        .filter(ZoneId.getAvailableZoneIds()::contains)
        .map(ZoneId::of);
  }

  /** A job's {@code catch_up} decides. Without one, a {@code grace_minutes} is a limit. */
  private static Optional<Duration> lateLimit(JsonNode job) {
    JsonNode catchUp = job.path("catch_up");
    if (catchUp.booleanValue()) {
      return Optional.empty();
    }
    long minutes = job.path("grace_minutes").asLong(-1);
    return minutes >= 0 && minutes <= MAX_GRACE_MINUTES
        ? Optional.of(Duration.ofMinutes(minutes))
        : Optional.of(MAX_DEFAULT_GRACE).filter(_ -> catchUp.isBoolean());
  }

  /** Hermes 0.19 checks only {@code enabled}, and later versions also check for a paused state. */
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
