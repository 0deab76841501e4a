package wakeline.demo.ops;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;
import wakeline.loop.Loop;

/** Answers the REST routes that list and change jobs. */
public record JobRoutes(DemoCronScheduler scheduler, Loop loop) {
  private static final Pattern ONE_JOB = Pattern.compile("/api/cron/jobs/([^/]+)(.*)");

  public JsonNode handle(HttpRequestHead request, JsonNode body) {
    Matcher one = ONE_JOB.matcher(request.path());
    JsonNode reply =
        one.matches()
            ? handle(request, scheduler.find(one.group(1)), one.group(2), body)
            : switch (request.method() + " " + request.path()) {
              case "GET /api/cron/jobs" -> scheduler.list();
              case "POST /api/cron/jobs" -> create(body);
              case "GET /api/cron/delivery-targets" ->
                  object(
                      "targets",
                      List.of(
                          object(
                              "id",
                              "local",
                              "name",
                              "Local (save only)",
                              "home_target_set",
                              true)));
              default -> throw new RefusalException(404, "Not Found");
            };
    if (!request.method().equals("GET")) {
      scheduler.save();
    }
    return reply.deepCopy();
  }

  private JsonNode handle(HttpRequestHead request, ObjectNode job, String action, JsonNode body) {
    return switch (request.method() + " " + action) {
      case "GET /runs" ->
          scheduler.runs(
              job.path("id").asText(),
              Math.max(1, request.count("limit", 20, DemoCronScheduler.MAX_RUNS)));
      case "PUT " -> update(job, body.path("updates"));
      case "POST /pause" -> job.put("enabled", false).put("state", "paused");
      case "POST /resume" ->
          job.put("next_run_at", nextRun(job.path("schedule")))
              .put("enabled", true)
              .put("state", "scheduled");
      case "POST /trigger" -> {
        scheduler.run(job.put("enabled", true).put("state", "scheduled"), loop.wall());
        yield job;
      }
      case "DELETE " -> {
        scheduler.remove(job);
        yield object("ok", true);
      }
      default -> throw new RefusalException(405, "Method Not Allowed");
    };
  }

  private JsonNode create(JsonNode body) {
    ObjectNode schedule = DemoSchedules.parse(body.path("schedule").asText());
    String next = nextRun(schedule);
    String prompt = body.path("prompt").asText();
    String name = body.path("name").asText();
    return scheduler
        .add(
            name.isEmpty() ? prompt.substring(0, Math.min(50, prompt.length())) : name,
            prompt,
            schedule,
            loop.wall())
        .put("next_run_at", next);
  }

  private JsonNode update(ObjectNode job, JsonNode updates) {
    if (updates.has("schedule")) {
      ObjectNode schedule = DemoSchedules.parse(updates.path("schedule").asText());
      job.put("next_run_at", nextRun(schedule))
          .put("schedule_display", schedule.path("display").asText())
          .set("schedule", schedule);
    }
    Stream.of("name", "prompt", "deliver")
        .filter(updates::has)
        .forEach(it -> job.set(it, updates.get(it)));
    return job;
  }

  private String nextRun(JsonNode schedule) {
    return DemoSchedules.next(schedule, loop.wall())
        .map(DemoCronScheduler.ISO::format)
        .orElseThrow(() -> new RefusalException(400, "The schedule has no run left"));
  }
}
