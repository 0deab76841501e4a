package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Durations;

/**
 * What is known of a gateway's jobs.
 *
 * @param jobs from the last look that worked, the worst first
 * @param seenAt the server's time at that look, or null before there was one
 * @param problem why the newest look failed, as a sentence, or empty
 * @param offered false if that is because the server has no list of jobs
 */
public record CronReport(
    List<JobReport> jobs, @Nullable Instant seenAt, String problem, boolean offered) {
  public static final CronReport NOT_YET = new CronReport(List.of(), null, "", true);

  public CronReport {
    jobs = List.copyOf(jobs);
  }

  /** A sentence for each job whose missed runs need the user. */
  public List<String> alarms() {
    Instant now = seenAt;
    return now == null
        ? List.of()
        : jobs.stream().filter(JobReport::raised).map(job -> alarm(job, now)).toList();
  }

  private static String alarm(JobReport report, Instant now) {
    return "“%s” missed %s, due %s%s ago."
        .formatted(
            report.job().name(),
            report.missedInWords(),
            report.missed().size() == 1 ? "" : "from ",
            Durations.inWords(Duration.between(report.missed().getFirst(), now)));
  }
}
