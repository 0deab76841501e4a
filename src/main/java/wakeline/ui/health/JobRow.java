package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.Collectors;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.HealthLevel;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.health.cron.JobReport.Status;
import wakeline.health.cron.Schedule;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** One scheduled job, as the Jobs page shows it. A text that does not apply is empty. */
record JobRow(
    String id,
    String name,
    Badge badge,
    String schedule,
    String last,
    String next,
    String missed,
    String caveat,
    String failure,
    boolean dismissable) {
  private static final int MAX_MISSES_LISTED = 3;

  static List<JobRow> of(CronReport report) {
    Instant seenAt = report.seenAt();

    return seenAt == null
        ? List.of()
        : report.jobs().stream().map(job -> of(job, seenAt, report)).toList();
  }

  private static JobRow of(JobReport report, Instant now, CronReport all) {
    CronJob job = report.job();
    boolean current = all.error().isEmpty();
    Badge badge = badge(report, now, all);
    return new JobRow(
        job.id(),
        job.name(),
        current || report.needsAttention() ? badge : Badge.NOT_SEEN,
        schedule(job),
        job.lastRunAt() == null ? "Never" : when(job.lastRunAt().toInstant(), now),
        job.nextRunAt() == null || job.state() != CronJob.State.ACTIVE
            ? "None"
            : next(job.nextRunAt(), now),
        missed(report),
        report.caveat(),
        job.failure(),
        !report.missed().isEmpty() && report.status() != Status.OVERDUE);
  }

  private static Badge badge(JobReport report, Instant now, CronReport all) {
    CronJob job = report.job();
    if (report.needsAttention()) {
      String word = report.status() == Status.OVERDUE ? "Overdue" : "Missed a run";
      return new Badge(word, Feather.ALERT_TRIANGLE, Tone.BAD);
    }
    if (all.schedulerIsDown() && job.state() == CronJob.State.ACTIVE) {
      return new Badge("Scheduler is down", Feather.ALERT_TRIANGLE, Tone.WARN);
    }
    if (job.running()) {
      return Badge.neutral("Running now", Feather.PLAY_CIRCLE);
    }
    if (job.state() == CronJob.State.PAUSED) {
      return Badge.neutral("Paused", Feather.PAUSE_CIRCLE);
    }
    if (!job.failure().isEmpty()) {
      return new Badge("Last run failed", Feather.X_OCTAGON, Tone.WARN);
    }
    if (job.state() == CronJob.State.FINISHED) {
      return Badge.neutral("Finished", Feather.CHECK);
    }
    if (job.nextRunAt() != null && job.nextRunAt().isBefore(now)) {
      return Badge.neutral("Due", Feather.CLOCK);
    }
    // Green promises the next run, which needs a scheduler that is known to work.
    if (all.scheduler() != HealthLevel.RUNNING) {
      return Badge.neutral("Scheduled", Feather.CLOCK);
    }
    if (report.status() == Status.RECOVERED) {
      return new Badge("Running again", Feather.CHECK_CIRCLE, Tone.GOOD);
    }
    return job.lastRunAt() != null && report.caveat().isEmpty()
        ? new Badge("On schedule", Feather.CHECK_CIRCLE, Tone.GOOD)
        : Badge.neutral("Scheduled", Feather.CLOCK);
  }

  private static String schedule(CronJob job) {
    OffsetDateTime reading = job.lastRunAt() != null ? job.lastRunAt() : job.createdAt();
    return switch (job.schedule()) {
      case Schedule.Every(Duration interval) -> "Every " + TimeText.duration(interval);
      case Schedule.Once _ -> "Once";
      case Schedule.Cron cron when cron.zone().isEmpty() && reading != null ->
          job.when() + " (UTC" + reading.getOffset().getId().replace("Z", "") + ")";
      case Schedule.Cron _, Schedule.Other _ -> job.when();
    };
  }

  private static String next(Instant time, Instant now) {
    return time.isBefore(now)
        ? TimeText.date(time) + "\nwas due " + TimeText.ago(time, now)
        : when(time, now);
  }

  private static String when(Instant time, Instant now) {
    String distance =
        time.isAfter(now)
            ? "in " + TimeText.duration(Duration.between(now, time))
            : TimeText.ago(time, now);
    return TimeText.date(time) + "\n" + distance;
  }

  private static String missed(JobReport report) {
    List<Instant> times = report.missed();
    if (times.isEmpty()) {
      return "";
    }
    String named =
        times.size() <= MAX_MISSES_LISTED
            ? times.stream().map(TimeText::date).collect(Collectors.joining("; "))
            : "the first was due on " + TimeText.date(times.getFirst());
    return report.missedInWords() + " never happened: " + named + ".";
  }
}
