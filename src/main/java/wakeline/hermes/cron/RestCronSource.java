package wakeline.hermes.cron;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronSource;
import wakeline.health.cron.JobRun;
import wakeline.hermes.rest.HermesRest;
import wakeline.io.Json;

/** Reads one profile's jobs and their runs over REST. */
public final class RestCronSource implements CronSource {
  /** Hermes keeps this many outputs of a job. */
  private static final int PAGE = 50;

  private static final int MAX_RUNS = 500;

  private static final Duration MAX_DELIVERY_TIME = Duration.ofMinutes(10);

  private final CronProfile profile;

  /** Each row of runs carries the whole system prompt, so only the new ones are fetched. */
  private Map<String, History> histories = Map.of();

  /** Holds a job's ended runs up to the time at which it had counted {@code completed}. */
  private record History(int completed, Instant until, List<JobRun> runs) {
    static final History NONE = new History(0, Instant.EPOCH, List.of());

    static History of(int completed, Instant until, List<JobRun> runs) {
      List<JobRun> newest = runs.subList(Math.max(0, runs.size() - MAX_RUNS), runs.size());
      return new History(completed, until, List.copyOf(newest));
    }
  }

  /** Reads the jobs of a profile; empty means the gateway's own. */
  public RestCronSource(HermesRest rest, String profile) {
    this.profile = new CronProfile(rest, profile);
  }

  @Override
  public synchronized List<CronJob> jobs() throws IOException {
    JsonNode listed = profile.listJobs();
    Map<String, History> fresh = new HashMap<>();
    List<CronJob> jobs = new ArrayList<>();
    for (JsonNode job : listed) {
      JsonNode attempt = job.path("latest_execution");
      Optional<JobRun> latest =
          CronJobParser.attempt(
              Json.text(attempt, "status"),
              Json.text(attempt, "claimed_at"),
              Json.text(attempt, "finished_at"));
      History history = history(job, latest);
      fresh.put(CronJobParser.id(job), history);
      jobs.add(CronJobParser.job(job, merge(history.runs(), latest.stream())));
    }
    histories = fresh;
    return jobs;
  }

  private History history(JsonNode job, Optional<JobRun> latest) throws IOException {
    History known = histories.getOrDefault(CronJobParser.id(job), History.NONE);
    int completed = CronJobParser.completed(job);
    int added = completed - known.completed();
    if (added <= 0) {
      return known;
    }
    Instant until =
        CronJobParser.instant(Json.text(job, "last_run_at")).orElse(Instant.EPOCH).plusSeconds(1);
    List<JobRun> last =
        latest.filter(run -> run.end() != null && isLast(run, until)).stream().toList();
    if (added == 1 && !last.isEmpty()) {
      return History.of(completed, until, merge(known.runs(), last.stream()));
    }
    int wanted = Math.min(added, PAGE);
    // One more row is fetched, because a run may be in progress.
    List<JsonNode> rows = rows(job, wanted + 1);
    List<JobRun> runs =
        rows.stream()
            .map(row -> run(row, latest))
            .filter(run -> end(run).isAfter(known.until()) && !end(run).isAfter(until))
            .toList();
    // The rows are chats, which can be deleted, and which old Hermes opens only if a model runs.
    boolean silentRuns =
        !Json.text(job, "script").isEmpty() && rows.stream().noneMatch(RestCronSource::isOutput);
    // Hermes misdates outputs by hours when its server and its gateway are in different zones.
    boolean current = runs.stream().anyMatch(run -> isLast(run, until));
    if (runs.size() < wanted || !current || (silentRuns && added > PAGE)) {
      // A list with holes would show each as a missed run.
      return History.of(completed, until, last);
    }
    List<JobRun> all = merge(added > PAGE ? List.of() : known.runs(), runs.stream());
    return History.of(completed, until, all);
  }

  private static boolean isLast(JobRun run, Instant lastRunAt) {
    return Duration.between(end(run), lastRunAt).abs().compareTo(MAX_DELIVERY_TIME) < 0;
  }

  private List<JsonNode> rows(JsonNode job, int limit) throws IOException {
    JsonNode listed = profile.listRuns(CronJobParser.id(job), limit);
    // Records of missed runs use up rows of the page, at most one for each gap between runs.
    if (listed.size() == limit
        && limit <= PAGE + 1
        && listed.valueStream().anyMatch(RestCronSource::isMiss)) {
      return rows(job, 2 * (PAGE + 1));
    }
    return listed
        .valueStream()
        .filter(row -> row.path("started_at").isNumber() && !isMiss(row))
        .toList();
  }

  /** Only the title distinguishes a record of missed runs from a script's output. */
  static boolean isMiss(JsonNode row) {
    return isOutput(row) && Json.text(row, "title").startsWith("MISSED · missed ×");
  }

  /**
   * An output records only when it ended, so it is assumed to have lasted as long as the latest
   * run.
   */
  private static JobRun run(JsonNode row, Optional<JobRun> latest) {
    Instant start = time(row.path("started_at"));
    if (isOutput(row)) {
      Duration length =
          latest.map(run -> Duration.between(run.start(), end(run))).orElse(Duration.ZERO);
      return new JobRun(start.minus(length), start.plusSeconds(1));
    }
    return new JobRun(
        start,
        Stream.of(row.path("ended_at"), row.path("last_active"))
            .filter(JsonNode::isNumber)
            .findFirst()
            .map(RestCronSource::time)
            .orElse(start));
  }

  static boolean isOutput(JsonNode row) {
    return Json.text(row, "source").equals("cron_output");
  }

  /** Records that overlap describe one run, and the newer record replaces the older. */
  private static List<JobRun> merge(List<JobRun> known, Stream<JobRun> newer) {
    List<JobRun> runs = new ArrayList<>(known);
    newer.forEach(
        run -> {
          runs.removeIf(
              old ->
                  !end(old).isBefore(run.start())
                      && (run.end() == null || !old.start().isAfter(run.end())));
          runs.add(run);
        });
    runs.sort(Comparator.comparing(JobRun::start));
    return runs;
  }

  private static Instant end(JobRun run) {
    return Objects.requireNonNullElse(run.end(), run.start());
  }

  static Instant time(JsonNode seconds) {
    return Instant.ofEpochMilli(Math.round(seconds.asDouble() * 1000));
  }
}
