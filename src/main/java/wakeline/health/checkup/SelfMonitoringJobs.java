package wakeline.health.checkup;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import wakeline.health.cron.CronJob;

/** Finds scheduled jobs that are meant to watch the gateway, whose scheduler stops when it does. */
public final class SelfMonitoringJobs {
  private static final String QUESTION =
      "Do you rely on the gateway service to report its own failure?";
  private static final Pattern WATCHES =
      Pattern.compile(
          "watch.?dog|health|heartbeat|keep.?alive|monitor|restart|is.active|\\b(alive|running)\\b",
          CASE_INSENSITIVE);

  /** This must not match the {@code .hermes} that is in the path of every script. */
  private static final Pattern GATEWAY =
      Pattern.compile(
          "gateway|(?<!\\.)hermes|\\Awatch.?dog$", CASE_INSENSITIVE | Pattern.MULTILINE);

  private SelfMonitoringJobs() {}

  /** This goes by the words in each job, so the answer only says "looks like". */
  public static CheckUpItem among(List<CronJob> jobs, SupervisorSupport support) {
    List<CronJob> found = jobs.stream().filter(SelfMonitoringJobs::watchesTheGateway).toList();
    if (found.isEmpty()) {
      return CheckUpItem.good(
          QUESTION, "No. None of your scheduled jobs seems to monitor the gateway service.");
    }
    return CheckUpItem.weak(
        QUESTION,
        found.stream().map(job -> "“" + job.name() + "”").collect(joining(", "))
            + (found.size() == 1 ? " looks" : " look")
            + " like a monitor of the gateway service. Jobs stop when that service does, so no job can report its failure. Use Wakeline's guard instead.",
        found.stream().map(job -> support.pauseJob().apply(job.id()) + "\n").collect(joining())
            + support.guard());
  }

  /** Returns the item for a product whose watchdog is a plugin in the gateway's process. */
  public static CheckUpItem plugin(String name, SupervisorSupport support) {
    return CheckUpItem.weak(
        QUESTION,
        "Yes, if the %s plugin is on. It runs inside the gateway service, so it freezes and stops with it. Use Wakeline's guard as well."
            .formatted(name),
        support.guard());
  }

  public static CheckUpItem unknown(String cause) {
    return CheckUpItem.unknown(QUESTION, cause);
  }

  private static boolean watchesTheGateway(CronJob job) {
    String words = job.name() + "\n" + job.work();
    return job.state() == CronJob.State.ACTIVE
        && WATCHES.matcher(words).find()
        && GATEWAY.matcher(words).find();
  }
}
