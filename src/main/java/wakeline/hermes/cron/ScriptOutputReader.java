package wakeline.hermes.cron;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestFileSource;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.job.PastRun;

/**
 * Reads the runs of a job that is only a script, from the file that Hermes keeps of each. Such a
 * run leaves no chat. Hermes 0.19 does not list it, and later versions list little more than the
 * file's heading.
 */
final class ScriptOutputReader {
  /** More than the inbox or the list of runs shows. */
  private static final int MAX_BYTES = 4096;

  private static final int NOT_FOUND = 404;

  private static final Pattern BODY =
      Pattern.compile(
          "(?ms)^\\*\\*Run Time:\\V*\\s+(?:\\*\\*Mode:\\V*\\s+)?(?:\\*\\*Status:\\*\\* (?<status>\\V*)|---)(?<text>.*)");

  private final HermesRest rest;

  /** By job, the newest file that has been searched, and the last result up to that file. */
  private final Map<String, Search> searches = new ConcurrentHashMap<>();

  private record Search(double modifiedAt, Optional<PastRun> result) {}

  ScriptOutputReader(HermesRest rest) {
    this.rest = rest;
  }

  /** Returns the latest runs, newest first. */
  List<PastRun> runs(JsonNode job, int limit) throws IOException {
    List<PastRun> runs = new ArrayList<>();
    for (JsonNode file : files(job).stream().limit(limit).toList()) {
      runs.add(read(file));
    }
    return runs;
  }

  /** A script that watches something is mostly silent, so no file is searched twice. */
  Optional<PastRun> latestResult(JsonNode job) throws IOException {
    String id = CronJobParser.id(job);
    Search before = searches.getOrDefault(id, new Search(0, Optional.empty()));
    List<JsonNode> unread =
        files(job).stream().filter(it -> modifiedAt(it) > before.modifiedAt()).toList();
    if (unread.isEmpty()) {
      return before.result();
    }
    Optional<PastRun> result = firstResult(unread).or(before::result);
    searches.put(id, new Search(modifiedAt(unread.getFirst()), result));
    return result;
  }

  private Optional<PastRun> firstResult(List<JsonNode> files) throws IOException {
    for (JsonNode file : files) {
      PastRun run = read(file);
      if (run.outcome() == PastRun.Outcome.RESULT) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  /** Returns the newest first. A file's name is in an unknown time zone, so it gives no order. */
  private List<JsonNode> files(JsonNode job) throws IOException {
    String folder = Json.text(job, "hermes_home") + "/cron/output/" + CronJobParser.id(job);
    RestResponse listing =
        rest.request("GET", "/api/files?path=" + HermesRest.encode(folder), null);
    if (listing.status() == NOT_FOUND) {
      return List.of();
    }
    return listing
        .orThrow()
        .path("entries")
        .valueStream()
        .filter(it -> Json.text(it, "name").endsWith(".md"))
        .sorted(Comparator.comparingDouble(ScriptOutputReader::modifiedAt).reversed())
        .toList();
  }

  private static double modifiedAt(JsonNode file) {
    return file.path("mtime").asDouble();
  }

  private PastRun read(JsonNode file) throws IOException {
    var start = new RestFileSource(rest).read(Json.text(file, "path"), 0, MAX_BYTES, _ -> {});
    Matcher body = BODY.matcher(UTF_8.decode(start.bytes()));
    boolean isKnown = body.find();
    return new PastRun(
        RestCronSource.time(file.path("mtime")),
        isKnown ? outcome(Optional.ofNullable(body.group("status"))) : PastRun.Outcome.NO_RESULT,
        isKnown ? body.group("text").strip() : "",
        "");
  }

  private static PastRun.Outcome outcome(Optional<String> status) {
    return status
        .map(
            it ->
                it.startsWith("silent")
                    ? PastRun.Outcome.NOTHING_TO_REPORT
                    : PastRun.Outcome.FAILED)
        .orElse(PastRun.Outcome.RESULT);
  }
}
