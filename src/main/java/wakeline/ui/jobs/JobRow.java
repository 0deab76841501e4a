package wakeline.ui.jobs;

import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.HealthLevel;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.health.cron.JobReport.Status;
import wakeline.health.cron.Schedule;
import wakeline.health.cron.UpcomingRuns;
import wakeline.job.JobWords;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** One scheduled job, as its card shows it. A text that does not apply is empty. */
record JobRow(
    String id,
    String name,
    String prompt,
    CronJob.State state,
    boolean runsOnce,
    Badge badge,
    String schedule,
    Optional<Instant> lastRunAt,
    String last,
    String next,
    String later,
    String missed,
    List<Instant> missedAt,
    String caveat,
    String failure,
    boolean dismissable) {
  private static final int MAX_MISSES_LISTED = 3;
  private static final int LATER_RUNS = 2;

  static List<JobRow> of(CronReport report) {
    Instant seenAt = report.seenAt();

    return seenAt == null
        ? List.of()
        : report.jobs().stream().map(job -> of(job, seenAt, report)).toList();
  }

  /** Returns whether a later report shows another run. A job that runs once removes itself. */
  boolean hasRunSince(CronReport later) {
    return in(later).filter(it -> it.lastRunAt.equals(lastRunAt)).isEmpty();
  }

  /** Returns nothing if a later report no longer has the job. */
  Optional<CronJob.State> stateIn(CronReport later) {
    return in(later).map(JobRow::state);
  }

  private Optional<JobRow> in(CronReport later) {
    return of(later).stream().filter(it -> it.id.equals(id)).findFirst();
  }

  private static JobRow of(JobReport report, Instant now, CronReport all) {
    CronJob job = report.job();
    boolean current = all.error().isEmpty();
    Badge badge = badge(report, now, all);
    return new JobRow(
        job.id(),
        job.name(),
        job.work(),
        job.state(),
        job.schedule() instanceof Schedule.Once,
        current || report.needsAttention() ? badge : Badge.NOT_SEEN,
        JobWords.schedule(job),
        Optional.ofNullable(job.lastRunAt()).map(OffsetDateTime::toInstant),
        job.lastRunAt() == null ? "Never" : last(job.lastRunAt().toInstant(), now),
        job.nextRunAt() == null || job.state() != CronJob.State.ACTIVE
            ? "None"
            : next(job.nextRunAt(), now),
        later(job, now),
        missed(report),
        report.missed(),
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
      return new Badge("Not running", Feather.ALERT_TRIANGLE, Tone.WARN);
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
      return new Badge("Back on schedule", Feather.CHECK_CIRCLE, Tone.GOOD);
    }
    return job.lastRunAt() != null && report.caveat().isEmpty()
        ? new Badge("On schedule", Feather.CHECK_CIRCLE, Tone.GOOD)
        : Badge.neutral("Scheduled", Feather.CLOCK);
  }

  private static String later(CronJob job, Instant now) {
    Instant next = job.nextRunAt();
    if (next == null || next.isBefore(now) || job.state() != CronJob.State.ACTIVE) {
      return "";
    }
    return job.clockReading().stream()
        .flatMap(
            reading ->
                UpcomingRuns.after(next, job.schedule(), reading.getOffset(), LATER_RUNS).stream())
        .map(TimeText::date)
        .collect(Collectors.joining("\n"));
  }

  /**
   * The gateway tells its time in whole seconds, so a run that has just ended can seem to lie
   * ahead.
   */
  private static String last(Instant time, Instant now) {
    return time.isAfter(now) ? TimeText.date(time) + "\njust now" : when(time, now);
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
