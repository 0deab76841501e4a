package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import wakeline.health.Evidence;
import wakeline.health.HealthSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;

/** Adds the missed runs to another source's scheduler row: a ticking scheduler may run nothing. */
public record CronWitness(HealthSource source, CronCheck cron) implements HealthSource {
  private static final String SOURCE = "Scheduled jobs";

  /** A quarter of the scheduler's own pace. */
  private static final Duration FRESH_FOR = Duration.ofSeconds(15);

  @Override
  public Report look() {
    Report report = source.look();
    boolean frozen = report.row(Part.GATEWAY_LOOP).verdict() == Verdict.WEDGED;
    cron.schedulerIs(frozen ? Verdict.WEDGED : report.row(Part.SCHEDULER).verdict());
    CronReport jobs =
        hangs(report)
            ? cron.unread("The server does not answer.", true)
            : jobsAt(report.serverTime());
    return report.with(joined(report.row(Part.SCHEDULER), jobs));
  }

  /** Asking a frozen server for its jobs would hold up the report that says so. */
  private static boolean hangs(Report report) {
    Verdict loop = report.row(Part.GATEWAY_LOOP).verdict();
    return report.row(Part.CHAT_BACKEND).isBlind()
        && (loop == Verdict.UNKNOWN || loop == Verdict.WEDGED);
  }

  private CronReport jobsAt(Instant now) {
    CronReport last = cron.report().get();
    Instant seenAt = last.seenAt();
    boolean fresh =
        seenAt != null
            && last.problem().isEmpty()
            && Duration.between(seenAt, now).abs().compareTo(FRESH_FOR) < 0;
    return fresh ? last : cron.look(now);
  }

  private static Row joined(Row row, CronReport jobs) {
    if (!jobs.problem().isEmpty()) {
      String cause = "The jobs cannot be read. " + jobs.problem();
      return jobs.offered() && (row.absent() || row.verdict() == Verdict.RUNNING)
          ? row.and(Row.blind(Part.SCHEDULER, cause, "Until they can, a missed run goes unseen."))
          : withEvidence(row, cause);
    }
    List<String> alarms = jobs.alarms();
    if (alarms.isEmpty()) {
      return withEvidence(row, tally(jobs));
    }
    return row.and(
        new Row(
            Part.SCHEDULER,
            Verdict.DEGRADED,
            alarms.size() == 1 ? alarms.getFirst() : alarms.size() + " jobs have missed runs.",
            alarms.stream().map(alarm -> new Evidence(SOURCE, alarm)).toList(),
            advice(jobs.jobs().getFirst())));
  }

  private static String advice(JobReport worst) {
    return worst.standing() == JobReport.Standing.OVERDUE
        ? "Jobs run only while the gateway does. Start it, or restart it if it is running."
        : "If the work still matters, ask Hermes in a chat of the job's profile to run the job %s now."
            .formatted(worst.job().id());
  }

  private static String tally(CronReport report) {
    List<JobReport> jobs = report.jobs();
    if (jobs.isEmpty()) {
      return "There are none.";
    }
    if (report.schedulerIsDown()) {
      return "%d in all, and none runs while the scheduler is down.".formatted(jobs.size());
    }
    long unsure =
        jobs.stream().filter(job -> job.missed().isEmpty() && !job.doubt().isEmpty()).count();
    long recovered = jobs.stream().filter(job -> !job.missed().isEmpty()).count();
    return "%d in all, and none is %sbehind."
            .formatted(jobs.size(), unsure == 0 ? "" : "known to be ")
        + (recovered == 0
            ? ""
            : " Of these, %d had a gap earlier in the week.".formatted(recovered))
        + (unsure == 0 ? "" : " Wakeline can check %d only in part.".formatted(unsure));
  }

  private static Row withEvidence(Row row, String text) {
    List<Evidence> evidence =
        Stream.concat(row.evidence().stream(), Stream.of(new Evidence(SOURCE, text))).toList();
    return new Row(row.part(), row.verdict(), row.summary(), evidence, row.advice(), row.absent());
  }
}
