package wakeline.health.checkup;

import static java.util.regex.Pattern.CASE_INSENSITIVE;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import wakeline.health.checkup.Item.Grade;
import wakeline.health.cron.CronJob;

/** Finds scheduled jobs that are meant to watch the gateway, whose scheduler stops when it does. */
public final class InsideWatchers {
  private static final String QUESTION = "Does a watchdog live inside the gateway that it watches?";
  private static final Pattern WATCHES =
      Pattern.compile(
          "watch.?dog|health|heartbeat|keep.?alive|monitor|restart|is.active|\\b(alive|running)\\b",
          CASE_INSENSITIVE);

  /** Not the {@code .hermes} that is in the path of every script. */
  private static final Pattern GATEWAY =
      Pattern.compile(
          "gateway|(?<!\\.)hermes|\\Awatch.?dog$", CASE_INSENSITIVE | Pattern.MULTILINE);

  private InsideWatchers() {}

  /** Goes by the words of each job, so the answer says "looks like". */
  public static Item among(List<CronJob> jobs, Habits habits) {
    List<CronJob> found = jobs.stream().filter(InsideWatchers::watchesTheGateway).toList();
    if (found.isEmpty()) {
      return Item.good(QUESTION, "No scheduled job looks like one.");
    }
    return new Item(
        QUESTION,
        Grade.WEAK,
        found.stream().map(job -> "“" + job.name() + "”").collect(joining(", "))
            + (found.size() == 1 ? " looks" : " look")
            + " like one. The gateway runs its jobs itself, so none runs while it is down."
            + " Watch it from outside instead.",
        found.stream().map(job -> habits.pauseJob().apply(job.id()) + "\n").collect(joining())
            + habits.guard());
  }

  /** For a product whose own watchdog is a plugin in the gateway's process. */
  public static Item plugin(String name, Habits habits) {
    return new Item(
        QUESTION,
        Grade.WEAK,
        "The %s plugin does, if it is on. It freezes and dies with the gateway.".formatted(name),
        habits.guard());
  }

  public static Item unknown(String cause) {
    return new Item(QUESTION, Grade.UNKNOWN, cause, "");
  }

  private static boolean watchesTheGateway(CronJob job) {
    String words = job.name() + "\n" + job.work();
    return job.state() == CronJob.State.ACTIVE
        && WATCHES.matcher(words).find()
        && GATEWAY.matcher(words).find();
  }
}
