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
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.RefusalException;
import wakeline.loop.Loop;

/**
 * Schedules jobs that do nothing, in UTC, and starts with three. As in Hermes, a tick runs each
 * overdue job once, however many runs it has missed.
 */
public final class DemoCronScheduler {

  private static final Duration TICK = Duration.ofMinutes(1);
  private static final Duration DAY = Duration.ofDays(1);
  static final int MAX_RUNS = 100;

  /**
   * The jobs are reset after this long, so that time between two uses is not shown as an outage.
   */
  private static final Duration RESEED_AFTER = Duration.ofMinutes(30);

  static final DateTimeFormatter ISO =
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
    jobs.removeIf(job -> job.path("state").asText().equals("completed"));
    save();
    write("demo-runs.json", object("ticked_at", tickedAt.getEpochSecond(), "runs", runs));
    for (String name : List.of("ticker_heartbeat", "ticker_last_success")) {
      HomeFiles.write(folder.resolve(name), Long.toString(tickedAt.getEpochSecond()));
    }
    loop.schedule(TICK, this::tick);
  }

  void save() {
    write("jobs.json", object("jobs", jobs, "updated_at", ISO.format(loop.wall())));
  }

  ObjectNode find(String id) {
    return (ObjectNode)
        jobs.valueStream()
            .filter(it -> it.path("id").asText().equals(id))
            .findFirst()
            .orElseThrow(() -> new RefusalException(404, "Job not found"));
  }

  void remove(JsonNode job) {
    jobs.removeIf(job::equals);
  }

  ArrayNode list() {
    ArrayNode listed = jobs.deepCopy();
    double age = DemoJson.seconds(Duration.between(tickedAt, loop.wall()));
    listed.forEach(
        job -> ((ObjectNode) job).put("profile", "default").put("scheduler_heartbeat_age_s", age));
    return listed;
  }

  ObjectNode runs(String id, int limit) {
    List<JsonNode> rows =
        runs.path(id)
            .valueStream()
            .limit(limit)
            .<JsonNode>map(
                at ->
                    object(
                            "id",
                            "cron_output:" + id + ":" + at,
                            "source",
                            "cron_output",
                            "title",
                            "All is well. The demo's jobs do no real work.")
                        .setAll(object("started_at", at, "ended_at", at, "last_active", at)))
            .toList();
    return object("runs", rows, "limit", limit);
  }

  void run(ObjectNode job, Instant at) {
    ArrayNode ofJob = runs.withArrayProperty(job.path("id").asText());
    ofJob.insert(0, at.getEpochSecond()).remove(MAX_RUNS);
    job.withObjectProperty("repeat").put("completed", job.at("/repeat/completed").asInt() + 1);

    job.put("last_run_at", ISO.format(at)).put("last_status", "ok");
    DemoSchedules.next(job.path("schedule"), at)
        .ifPresentOrElse(
            next -> job.put("next_run_at", ISO.format(next)),
            () -> job.put("state", "completed").put("enabled", false));
  }

  private void seed(Instant now) {
    Instant began = now.minus(Duration.ofMinutes(6));
    ObjectNode often = DemoSchedules.parse("every 2m");
    ObjectNode inbox = add("Check the inbox", "Tell me of any urgent mail.", often, began);
    for (int minutes : List.of(2, 4, 6)) {
      run(inbox, began.plus(Duration.ofMinutes(minutes)));
    }
    Instant latest = morning(now).minus(DAY);
    Instant created = latest.minus(DAY.multipliedBy(7)).plus(Duration.ofHours(3));
    ObjectNode briefing =
        add("Morning briefing", "Sum up my day.", DemoSchedules.parse("0 8 * * *"), created);
    // Two mornings are left out, so that there is a gap to find.
    for (int daysAgo : List.of(6, 5, 2, 1, 0)) {
      run(briefing, latest.minus(DAY.multipliedBy(daysAgo)));
    }
    add("Weekly report", "Write up the week.", DemoSchedules.parse("0 17 * * 5"), created)
        .put("enabled", false)
        .put("state", "paused")
        .put("paused_at", ISO.format(created));
  }

  ObjectNode add(String name, String prompt, ObjectNode schedule, Instant created) {
    return jobs.addObject()
        .put("id", DemoJson.randomHex(12))
        .put("name", name)
        .put("prompt", prompt)
        .put("deliver", "local")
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
