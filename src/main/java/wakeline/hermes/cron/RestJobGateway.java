package wakeline.hermes.cron;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.JobReplies;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.Schedule;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.job.DeliveryTarget;
import wakeline.job.JobDraft;
import wakeline.job.JobGateway;
import wakeline.job.PastRun;
import wakeline.job.ReplyLostException;
import wakeline.job.StoredJob;
import wakeline.net.ConnectFailureException;

/** Changes one profile's jobs over REST, which is the same in every version. */
public final class RestJobGateway implements JobGateway {
  /** Each row of runs carries the whole system prompt. */
  private static final int MAX_RUNS = 10;

  /** Hermes has saved the job, and has failed to tell an outside scheduler. */
  private static final int SAVED_BUT_UNREGISTERED = 424;

  private static final Pattern FAILED_TITLE =
      Pattern.compile("(?s)(?:FAILED|ERROR)(?: · |$)(?<reason>.*)");

  private final HermesRest rest;
  private final CronProfile profile;
  private final ScriptOutputReader scripts;

  /** Hermes 0.19 removes a job after its last run. Its record says where the output is. */
  private final Map<String, JsonNode> scriptsSeen = new ConcurrentHashMap<>();

  /** An empty profile means the gateway's own. */
  public RestJobGateway(HermesRest rest, String profile) {
    this.rest = rest;
    this.profile = new CronProfile(rest, profile);
    this.scripts = new ScriptOutputReader(rest);
  }

  @Override
  public List<StoredJob> list() throws IOException {
    return profile.listJobs().valueStream().map(RestJobGateway::parse).toList();
  }

  private static StoredJob parse(JsonNode json) {
    CronJob job = CronJobParser.job(json, List.of());
    return new StoredJob(
        job,
        new JobDraft(
            job.name(),
            Json.text(json, "prompt").strip(),
            withoutOptions(job.schedule()),
            Json.text(json, "deliver")),
        Stream.of("/last_run_at", "/next_run_at", "/fire_claim", "/latest_execution/claimed_at")
            .map(pointer -> json.at(pointer).toString())
            .collect(Collectors.joining(" ")),
        json.path("fire_claim").isObject()
            || List.of("claimed", "running")
                .contains(json.at("/latest_execution/status").asText()));
  }

  /**
   * A job's zone and its limit on late runs are fields of their own, which an edit leaves alone.
   */
  private static Schedule withoutOptions(Schedule schedule) {
    return schedule instanceof Schedule.Cron cron ? new Schedule.Cron(cron.expression()) : schedule;
  }

  @Override
  public List<DeliveryTarget> deliveryTargets() throws IOException {
    return rest.get("/api/cron/delivery-targets?" + profile.queryParameter())
        .path("targets")
        .valueStream()
        // Without a home channel, a platform has nowhere to send to.
        .filter(it -> it.path("home_target_set").asBoolean())
        .map(it -> new DeliveryTarget(Json.text(it, "id"), Json.text(it, "name", "id")))
        .map(it -> it.id().equals(DeliveryTarget.NOWHERE.id()) ? DeliveryTarget.NOWHERE : it)
        .toList();
  }

  @Override
  public List<PastRun> runs(String id) throws IOException {
    Optional<JsonNode> script = findScript(id);
    if (script.isPresent()) {
      return scripts.runs(script.get(), MAX_RUNS);
    }
    List<PastRun> runs = new ArrayList<>();
    for (JsonNode row : profile.listRuns(id, MAX_RUNS)) {
      Instant at = RestCronSource.time(row.path("started_at"));
      if (!RestCronSource.isOutput(row)) {
        runs.add(chatRun(at, row));
      } else if (!RestCronSource.isMiss(row)) {
        runs.add(runWithoutChat(at, Json.text(row, "title")));
      }
    }
    return runs;
  }

  @Override
  public Optional<PastRun> latestScriptResult(String id) throws IOException {
    Optional<JsonNode> script = findScript(id);
    if (script.isPresent()) {
      scriptsSeen.put(id, script.get());
      return scripts.latestResult(script.get());
    }
    JsonNode removed = scriptsSeen.get(id);
    return removed == null ? Optional.empty() : scripts.runs(removed, 1).stream().findFirst();
  }

  private Optional<JsonNode> findScript(String id) throws IOException {
    return profile
        .listJobs()
        .valueStream()
        .filter(it -> CronJobParser.id(it).equals(id) && CronJobParser.isScriptOnly(it))
        .findFirst();
  }

  /** The run ended before its model was asked, or its chat is gone. Only the title says how. */
  private static PastRun runWithoutChat(Instant at, String title) {
    Matcher failure = FAILED_TITLE.matcher(title);
    return failure.matches()
        ? new PastRun(at, PastRun.Outcome.FAILED, failure.group("reason"), "")
        : new PastRun(at, PastRun.Outcome.RESULT, title, "");
  }

  private PastRun chatRun(Instant at, JsonNode row) throws IOException {
    String chatId = Json.text(row, "id");
    int lastOffset = Math.max(0, row.path("message_count").asInt() - 1);
    JsonNode last =
        rest.get(
                "/api/sessions/"
                    + HermesRest.encode(chatId)
                    + "/messages?limit=1&offset="
                    + lastOffset)
            .at("/messages/0");
    String reply = Json.text(last, "content").strip();
    if (!Json.text(last, "role").equals("assistant")
        || !Json.text(last, "finish_reason").equals("stop")) {
      return new PastRun(at, PastRun.Outcome.NO_RESULT, "", chatId);
    }
    Optional<String> failure = JobReplies.failure(reply);
    if (failure.isPresent()) {
      return new PastRun(at, PastRun.Outcome.FAILED, failure.get(), chatId);
    }
    return JobReplies.isSilent(reply)
        ? new PastRun(at, PastRun.Outcome.NOTHING_TO_REPORT, "", chatId)
        : new PastRun(at, PastRun.Outcome.RESULT, reply, chatId);
  }

  @Override
  public void create(JobDraft draft) throws IOException {
    change("POST", "", fields(draft));
  }

  @Override
  public void update(String id, JobDraft before, JobDraft after) throws IOException {
    ObjectNode unchanged = fields(before);
    ObjectNode updates = Json.object();
    fields(after).properties().stream()
        .filter(it -> !it.getValue().equals(unchanged.get(it.getKey())))
        .forEach(it -> updates.set(it.getKey(), it.getValue()));
    if (updates.has("schedule")
        && before.schedule() instanceof Schedule.Once
        && !(after.schedule() instanceof Schedule.Once)) {
      // Hermes 0.19 would keep the limit of one run, and then delete the job.
      updates.putObject("repeat").putNull("times").put("completed", 0);
    }
    change("PUT", path(id), Json.object().set("updates", updates));
  }

  /** Other ways to write a schedule differ by version: {@code 30m} repeats only on later Hermes. */
  private static ObjectNode fields(JobDraft draft) {
    String schedule =
        switch (draft.schedule()) {
          case Schedule.Cron cron -> cron.expression();
          case Schedule.Every(Duration interval) -> "every " + interval.toMinutes() + "m";
          case Schedule.Once(Optional<Instant> at) -> at.map(Instant::toString).orElse("");
          case Schedule.Other _ -> "";
        };
    return Json.object()
        .put("name", draft.name())
        .put("prompt", draft.prompt())
        .put("schedule", schedule)
        .put("deliver", draft.delivery());
  }

  @Override
  public void setPaused(String id, boolean paused) throws IOException {
    change("POST", path(id) + (paused ? "/pause" : "/resume"), null);
  }

  @Override
  public StoredJob run(String id) throws IOException {
    return parse(change("POST", path(id) + "/trigger", null));
  }

  @Override
  public void delete(String id) throws IOException {
    change("DELETE", path(id), null);
  }

  private static String path(String id) {
    return "/" + HermesRest.encode(id);
  }

  /** Only a 4xx is a refusal. A proxy answers 5xx also when the gateway is merely slow. */
  private JsonNode change(String method, String path, @Nullable JsonNode body) throws IOException {
    String route = "/api/cron/jobs" + path + "?" + profile.queryParameter();
    RestResponse response;
    try {
      response = rest.request(method, route, body);
    } catch (ConnectFailureException e) {
      throw new ReplyLostException(e.failure().message());
    }
    boolean refused = response.status() / 100 == 4 && response.status() != SAVED_BUT_UNREGISTERED;
    if (response.failure().isPresent() && !refused) {
      throw new ReplyLostException(response.failure().get().message());
    }
    return response.orThrow();
  }
}
