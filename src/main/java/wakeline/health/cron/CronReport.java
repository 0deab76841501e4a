package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wakeline.health.HealthLevel;
import wakeline.loop.Durations;

/**
 * What is known of a gateway's jobs.
 *
 * @param jobs from the last check that worked, the worst first
 * @param seenAt the server's time at that check, or null before there was one
 * @param error why the newest check failed, or empty
 * @param offered false if that is because the server has no list of jobs
 * @param scheduler how the scheduler that runs them is doing; unknown if nothing shows that
 */
public record CronReport(
    List<JobReport> jobs,
    @Nullable Instant seenAt,
    String error,
    boolean offered,
    HealthLevel scheduler) {
  static final CronReport EMPTY = new CronReport(List.of(), null, "", true, HealthLevel.UNKNOWN);

  public CronReport {
    jobs = List.copyOf(jobs);
  }

  /** Returns whether it is known that no job will run for now. */
  public boolean schedulerIsDown() {
    return scheduler == HealthLevel.STOPPED || scheduler == HealthLevel.WEDGED;
  }

  /** Returns how many jobs are scheduled though it is known that none will run. */
  public int waitingJobs() {
    return schedulerIsDown()
        ? (int) jobs.stream().filter(it -> it.job().state() == CronJob.State.ACTIVE).count()
        : 0;
  }

  CronReport with(HealthLevel other) {
    return new CronReport(jobs, seenAt, error, offered, other);
  }

  /** Returns a message for each job whose missed runs need the user's attention. */
  public List<String> alarms() {
    Instant now = seenAt;
    return now == null
        ? List.of()
        : jobs.stream().filter(JobReport::needsAttention).map(job -> alarm(job, now)).toList();
  }

  private static String alarm(JobReport report, Instant now) {
    // Hermes keeps no trace of a pause that has ended, or of an edit.
    String cause =
        report.status() == JobReport.Status.SKIPPED
            ? " Whether it was skipped, or paused or edited at the time, is unknown."
            : "";
    return "“%s” missed %s, due %s%s ago.%s"
        .formatted(
            report.job().name(),
            report.missedInWords(),
            report.missed().size() == 1 ? "" : "from ",
            Durations.format(Duration.between(report.missed().getFirst(), now)),
            cause);
  }
}
