package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;

/** Adds missed runs to another source's report, since a scheduler can tick and run nothing. */
public record CronHealthSource(HealthSource source, CronChecker cron) implements HealthSource {
  private static final String SOURCE = "Scheduled jobs";

  /** This is a quarter of the scheduler's own interval. */
  private static final Duration FRESH_FOR = Duration.ofSeconds(15);

  @Override
  public HealthReport check() {
    // Someone waits for the first check, so it reads the jobs beside the rest.
    Optional<CronSource> firstRead =
        cron.report().get().equals(CronReport.EMPTY)
            ? Optional.of(cron.readAhead())
            : Optional.empty();
    HealthReport report = source.check();
    boolean frozen = report.gateway().level() == HealthLevel.WEDGED;
    cron.setSchedulerLevel(
        frozen ? HealthLevel.WEDGED : report.status(Component.SCHEDULER).level());
    CronReport jobs =
        hangs(report)
            ? cron.markUnreadable("The chat server does not answer.", true)
            : firstRead
                .map(it -> cron.check(report.serverTime(), it))
                .orElseGet(() -> jobsAt(report.serverTime()));
    return report.with(joined(report.status(Component.SCHEDULER), jobs));
  }

  /** Asking a frozen server for its jobs would hold up the report that says so. */
  private static boolean hangs(HealthReport report) {
    HealthLevel loop = report.gateway().level();
    return report.status(Component.CHAT_BACKEND).isBlind()
        && (loop == HealthLevel.UNKNOWN || loop == HealthLevel.WEDGED);
  }

  private CronReport jobsAt(Instant now) {
    CronReport last = cron.report().get();
    Instant seenAt = last.seenAt();
    boolean fresh =
        seenAt != null
            && last.error().isEmpty()
            && !cron.isOutdated()
            && Duration.between(seenAt, now).abs().compareTo(FRESH_FOR) < 0;
    return fresh ? last : cron.check(now);
  }

  private static ComponentStatus joined(ComponentStatus status, CronReport jobs) {
    if (!jobs.error().isEmpty()) {
      String cause = "The jobs cannot be read. " + jobs.error();
      String advice = "Wakeline cannot detect missed runs until it can read the jobs.";
      return jobs.offered() && (status.absent() || status.level() == HealthLevel.RUNNING)
          ? status.and(ComponentStatus.blind(Component.SCHEDULER, cause, advice))
          : status.withEvidence(List.of(new Evidence(SOURCE, cause)));
    }
    List<String> alarms = jobs.alarms();
    if (alarms.isEmpty()) {
      return status.withEvidence(List.of(new Evidence(SOURCE, summary(jobs))));
    }
    return status.and(
        new ComponentStatus(
            Component.SCHEDULER,
            HealthLevel.DEGRADED,
            alarms.size() == 1 ? alarms.getFirst() : alarms.size() + " jobs have missed runs.",
            alarms.stream().map(alarm -> new Evidence(SOURCE, alarm)).toList(),
            advice(jobs.jobs().getFirst())));
  }

  private static String advice(JobReport worst) {
    return worst.status() == JobReport.Status.OVERDUE
        ? "Jobs run only while the gateway service does. Start it, or restart it if it is running."
        : "If the work still matters, press Run now under Jobs, or use “wakeline jobs run %s”."
            .formatted(worst.job().id());
  }

  private static String summary(CronReport report) {
    List<JobReport> jobs = report.jobs();
    if (jobs.isEmpty()) {
      return "This gateway has no scheduled jobs.";
    }
    if (report.schedulerIsDown()) {
      return "Jobs on this gateway: %d. None runs until the gateway service does."
          .formatted(jobs.size());
    }
    long unsure =
        jobs.stream().filter(job -> job.missed().isEmpty() && !job.caveat().isEmpty()).count();
    long recovered = jobs.stream().filter(job -> !job.missed().isEmpty()).count();
    return "Jobs on this gateway: %d. None is %sbehind."
            .formatted(jobs.size(), unsure == 0 ? "" : "known to be ")
        + (recovered == 0
            ? ""
            : " Of these, %d missed a run earlier in the week.".formatted(recovered))
        + (unsure == 0 ? "" : " Wakeline can check %d only in part.".formatted(unsure));
  }
}
