package wakeline.demo.ops;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.loop.Loop;

/**
 * Schedules three jobs that do nothing, in UTC. As in Hermes, a tick runs each overdue job once,
 * however many runs it has missed.
 */
public final class DemoCronScheduler {
  private static final Pattern RUNS = Pattern.compile("/api/cron/jobs/([^/]+)/runs");
  private static final Duration TICK = Duration.ofMinutes(1);
  private static final Duration DAY = Duration.ofDays(1);
  private static final int MAX_RUNS = 100;

  /**
   * The jobs are reset after this long, so that time between two uses is not shown as an outage.
   */
  private static final Duration RESEED_AFTER = Duration.ofMinutes(30);

  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx").withZone(ZoneOffset.UTC);

  private final Path folder;
  private final Loop loop;
  private final ArrayNode jobs = DemoJson.MAPPER.createArrayNode();

  /** Maps each job's id to the epoch seconds of its runs, newest first. */
  private final ObjectNode runs = object();

  private Instant tickedAt = Instant.EPOCH;

  public DemoCronScheduler(Path home, Loop loop) {
    this.folder = home.resolve("cron");
    this.loop = loop;
    if (!load()) {
      seed(loop.wall());
    }
  }

  /** Ticks now, and then once a minute on the loop. */
  public void tick() {
    tickedAt = loop.wall();
    for (JsonNode job : jobs) {
      if (job.path("enabled").asBoolean() && !due(job).isAfter(tickedAt)) {
        run((ObjectNode) job, tickedAt);
      }
    }
    write("jobs.json", object("jobs", jobs, "updated_at", ISO.format(tickedAt)));
    write("demo-runs.json", object("ticked_at", tickedAt.getEpochSecond(), "runs", runs));
    for (String name : List.of("ticker_heartbeat", "ticker_last_success")) {
      HomeFiles.write(folder.resolve(name), Long.toString(tickedAt.getEpochSecond()));
    }
    loop.schedule(TICK, this::tick);
  }

  /** Answers a GET, if it is for a cron route. */
  Optional<JsonNode> get(HttpRequestHead request) {
    Matcher route = RUNS.matcher(request.path());
    if (route.matches()) {
      return Optional.of(runs(route.group(1), Math.max(1, request.count("limit", 20, MAX_RUNS))));
    }
    if (!request.path().equals("/api/cron/jobs")) {
      return Optional.empty();
    }
    ArrayNode listed = jobs.deepCopy();
    double age = DemoJson.seconds(Duration.between(tickedAt, loop.wall()));
    listed.forEach(
        job -> ((ObjectNode) job).put("profile", "default").put("scheduler_heartbeat_age_s", age));
    return Optional.of(listed);
  }

  private ObjectNode runs(String id, int limit) {
    List<JsonNode> rows =
        runs.path(id)
            .valueStream()
            .limit(limit)
            .<JsonNode>map(
                at ->
                    object("id", "cron_" + id + "_" + at, "source", "cron", "is_active", false)
                        .setAll(object("started_at", at, "ended_at", at, "last_active", at)))
            .toList();
    return object("runs", rows, "limit", limit);
  }

  private void run(ObjectNode job, Instant at) {
    ArrayNode ofJob = runs.withArrayProperty(job.path("id").asText());
    ofJob.insert(0, at.getEpochSecond()).remove(MAX_RUNS);
    job.withObjectProperty("repeat").put("completed", job.at("/repeat/completed").asInt() + 1);
    JsonNode minutes = job.at("/schedule/minutes");
    Instant next = minutes.isNumber() ? at.plus(Duration.ofMinutes(minutes.asInt())) : morning(at);
    job.put("last_run_at", ISO.format(at)).put("last_status", "ok");
    job.put("next_run_at", ISO.format(next));
  }

  private void seed(Instant now) {
    Instant began = now.minus(Duration.ofMinutes(6));
    ObjectNode often = object("kind", "interval", "minutes", 2, "display", "every 2m");
    ObjectNode inbox = add("Check the inbox", "Tell me of any urgent mail.", often, began);
    for (int minutes : List.of(2, 4, 6)) {
      run(inbox, began.plus(Duration.ofMinutes(minutes)));
    }
    Instant latest = morning(now).minus(DAY);
    Instant created = latest.minus(DAY.multipliedBy(7)).plus(Duration.ofHours(3));
    ObjectNode briefing = add("Morning briefing", "Sum up my day.", cron("0 8 * * *"), created);
    // Two mornings are left out, so that there is a gap to find.
    for (int daysAgo : List.of(6, 5, 2, 1, 0)) {
      run(briefing, latest.minus(DAY.multipliedBy(daysAgo)));
    }
    add("Weekly report", "Write up the week.", cron("0 17 * * 5"), created)
        .put("enabled", false)
        .put("state", "paused")
        .put("paused_at", ISO.format(created));
  }

  private ObjectNode add(String name, String prompt, ObjectNode schedule, Instant created) {
    return jobs.addObject()
        .put("id", DemoJson.randomHex(12))
        .put("name", name)
        .put("prompt", prompt)
        .put("schedule_display", schedule.path("display").asText())
        .put("enabled", true)
        .put("state", "scheduled")
        .put("created_at", ISO.format(created))
        .setAll(object("schedule", schedule, "repeat", object("times", null, "completed", 0)));
  }

  private boolean load() {
    try {
      JsonNode kept = DemoJson.MAPPER.readTree(folder.resolve("demo-runs.json").toFile());
      JsonNode listed = DemoJson.MAPPER.readTree(folder.resolve("jobs.json").toFile());
      Instant last = Instant.ofEpochSecond(kept.path("ticked_at").asLong());
      if (last.plus(RESEED_AFTER).isAfter(loop.wall())
          && kept.path("runs") instanceof ObjectNode keptRuns) {
        runs.setAll(keptRuns);
        listed.path("jobs").valueStream().filter(JsonNode::isObject).forEach(jobs::add);
        return true;
      }
      return false;
    } catch (IOException firstBootOrDamaged) {
      return false;
    }
  }

  private void write(String name, JsonNode content) {
    HomeFiles.write(folder.resolve(name), content.toPrettyString());
  }

  private static ObjectNode cron(String expression) {
    return object("kind", "cron", "expr", expression, "display", expression);
  }

  private static Instant due(JsonNode job) {
    try {
      return OffsetDateTime.parse(job.path("next_run_at").asText()).toInstant();
    } catch (DateTimeParseException editedByHand) {
      return Instant.MIN;
    }
  }

  /** Returns the next eight o'clock. */
  private static Instant morning(Instant after) {
    Instant today = after.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(8));
    return today.isAfter(after) ? today : today.plus(DAY);
  }
}
