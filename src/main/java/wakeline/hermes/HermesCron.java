package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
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
import wakeline.health.cron.Run;

/** One profile's jobs and their runs, over REST. */
public final class HermesCron implements CronSource {
  /** As many outputs as Hermes keeps of a job. */
  private static final int PAGE = 50;

  private static final int MOST_RUNS = 500;
  private static final Duration LONGEST_DELIVERY = Duration.ofMinutes(10);

  private final HermesRest rest;
  private String profile;

  /** Each row of runs carries the whole system prompt, so only the new ones are fetched. */
  private Map<String, History> histories = Map.of();

  /** A job's ended runs up to a time, by which it counted {@code completed}. */
  private record History(int completed, Instant until, List<Run> runs, boolean lost) {
    static final History NONE = new History(0, Instant.EPOCH, List.of(), false);
  }

  /** Reads the jobs of a profile; empty means the gateway's own. */
  public HermesCron(HermesRest rest, String profile) {
    this.rest = rest;
    this.profile = profile.strip();
  }

  @Override
  public synchronized List<CronJob> jobs() throws IOException {
    JsonNode listed = rest.get("/api/cron/jobs?profile=" + profile());
    if (!listed.isArray()) {
      throw new IOException("Hermes answered with something other than a list of jobs.");
    }
    Map<String, History> fresh = new HashMap<>();
    List<CronJob> jobs = new ArrayList<>();
    for (JsonNode job : listed) {
      JsonNode attempt = job.path("latest_execution");
      Optional<Run> latest =
          CronFormats.attempt(
              Json.text(attempt, "status"),
              Json.text(attempt, "claimed_at"),
              Json.text(attempt, "finished_at"));
      History history = history(job, latest);
      fresh.put(CronFormats.id(job), history);
      jobs.add(CronFormats.job(job, joined(history.runs(), latest.stream()), history.lost()));
    }
    histories = fresh;
    return jobs;
  }

  /** Unnamed, the route lists every profile's jobs, which other gateways may be meant to run. */
  private String profile() throws IOException {
    if (profile.isEmpty()) {
      String current = Json.text(rest.get("/api/profiles/active"), "current");
      profile = current.isEmpty() || current.equals("custom") ? "default" : current;
    }
    return URLEncoder.encode(profile, UTF_8);
  }

  private History history(JsonNode job, Optional<Run> latest) throws IOException {
    History known = histories.getOrDefault(CronFormats.id(job), History.NONE);
    int completed = CronFormats.completed(job);
    int added = completed - known.completed();
    if (added <= 0) {
      return known;
    }
    Instant until =
        CronFormats.instant(Json.text(job, "last_run_at")).orElse(Instant.EPOCH).plusSeconds(1);
    int wanted = Math.min(added, PAGE);
    // One more, for a run that is going.
    List<JsonNode> rows = rows(job, wanted + 1);
    List<Run> runs =
        rows.stream()
            .map(row -> run(row, latest))
            .filter(run -> end(run).isAfter(known.until()) && !end(run).isAfter(until))
            .toList();
    // The rows are chats, which can be deleted, and which old Hermes opens only if a model runs.
    boolean silentRuns =
        !Json.text(job, "script").isEmpty() && rows.stream().noneMatch(HermesCron::isOutput);
    // Hermes misdates outputs by hours when its server and its gateway are in different zones.
    boolean current = runs.stream().anyMatch(run -> end(run).plus(LONGEST_DELIVERY).isAfter(until));
    if (runs.size() < wanted || !current || (silentRuns && added > PAGE)) {
      // A list with holes would show each as a missed run.
      return new History(completed, until, List.of(), true);
    }
    List<Run> all = joined(added > PAGE ? List.of() : known.runs(), runs.stream());
    List<Run> kept = List.copyOf(all.subList(Math.max(0, all.size() - MOST_RUNS), all.size()));
    return new History(completed, until, kept, false);
  }

  private List<JsonNode> rows(JsonNode job, int limit) throws IOException {
    String id = URLEncoder.encode(CronFormats.id(job), UTF_8);
    return rest.get("/api/cron/jobs/" + id + "/runs?limit=" + limit + "&profile=" + profile())
        .path("runs")
        .valueStream()
        .filter(row -> row.path("started_at").isNumber())
        .toList();
  }

  /**
   * An output bears only the second of its end, so it is taken to have lasted as the latest did.
   */
  private static Run run(JsonNode row, Optional<Run> latest) {
    Instant start = time(row.path("started_at"));
    if (isOutput(row)) {
      Duration length =
          latest.map(run -> Duration.between(run.start(), end(run))).orElse(Duration.ZERO);
      return new Run(start.minus(length), start.plusSeconds(1));
    }
    return new Run(
        start,
        Stream.of(row.path("ended_at"), row.path("last_active"))
            .filter(JsonNode::isNumber)
            .findFirst()
            .map(HermesCron::time)
            .orElse(start));
  }

  private static boolean isOutput(JsonNode row) {
    return Json.text(row, "source").equals("cron_output");
  }

  /** Records that overlap are of one run. A newer record knows better whether it has ended. */
  private static List<Run> joined(List<Run> known, Stream<Run> newer) {
    List<Run> runs = new ArrayList<>(known);
    newer.forEach(
        run -> {
          runs.removeIf(
              old ->
                  !end(old).isBefore(run.start())
                      && (run.end() == null || !old.start().isAfter(run.end())));
          runs.add(run);
        });
    runs.sort(Comparator.comparing(Run::start));
    return runs;
  }

  private static Instant end(Run run) {
    return Objects.requireNonNullElse(run.end(), run.start());
  }

  private static Instant time(JsonNode seconds) {
    return Instant.ofEpochMilli(Math.round(seconds.asDouble() * 1000));
  }
}
