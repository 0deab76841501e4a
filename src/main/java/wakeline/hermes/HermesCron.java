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

  private final HermesRest rest;
  private String profile;

  /** Each row of runs carries the whole system prompt, so only the new ones are fetched. */
  private Map<String, History> histories = Map.of();

  /**
   * A job's runs as of the time when it counted {@code completed}.
   *
   * @param earlier how many of those came before the listed ones
   */
  private record History(int completed, int earlier, List<Run> runs, boolean lost) {
    static final History NONE = new History(0, 0, List.of(), false);

    /** A list with holes would show each as a missed run, so it is dropped and begun again. */
    History checked() {
      if (earlier + runs.size() < completed) {
        return lostUpTo(completed);
      }
      int dropped = Math.max(0, runs.size() - MOST_RUNS);
      return new History(
          completed, earlier + dropped, List.copyOf(runs.subList(dropped, runs.size())), false);
    }

    static History lostUpTo(int completed) {
      return new History(completed, completed, List.of(), true);
    }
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
    // One more, for a run that is going.
    int limit = Math.min(added + 1, PAGE);
    List<JsonNode> rows =
        rest.get(
                "/api/cron/jobs/%s/runs?limit=%d&profile=%s"
                    .formatted(URLEncoder.encode(CronFormats.id(job), UTF_8), limit, profile()))
            .path("runs")
            .valueStream()
            .filter(row -> row.path("started_at").isNumber())
            .toList();
    Stream<Run> runs = rows.stream().map(row -> run(row, latest));
    if (added < PAGE) {
      return new History(completed, known.earlier(), joined(known.runs(), runs), false).checked();
    }
    // The rows are chats, which can be deleted, and which old Hermes opens only if a model runs.
    boolean silentRuns =
        !Json.text(job, "script").isEmpty() && rows.stream().noneMatch(HermesCron::isOutput);
    return silentRuns || rows.size() < PAGE
        ? History.lostUpTo(completed)
        : new History(completed, completed - PAGE, joined(List.of(), runs), false);
  }

  /** An output bears only the time of its end, so it is taken to have lasted as the latest did. */
  private static Run run(JsonNode row, Optional<Run> latest) {
    Instant start = time(row.path("started_at"));
    if (isOutput(row)) {
      Duration length =
          latest.map(run -> Duration.between(run.start(), end(run))).orElse(Duration.ZERO);
      return new Run(start.minus(length), start);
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
