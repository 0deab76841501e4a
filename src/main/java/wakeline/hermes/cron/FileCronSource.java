package wakeline.hermes.cron;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronSource;
import wakeline.health.cron.JobRun;
import wakeline.io.Json;
import wakeline.io.UserFacingException;
import wakeline.net.SizeLimits;

/** Reads the jobs of a Hermes home on this machine from its files. */
public record FileCronSource(Path home) implements CronSource {

  @Override
  public List<CronJob> jobs() throws IOException {
    Path file = home.resolve("cron/jobs.json");
    List<JsonNode> jobs;
    try {
      jobs = read(file);
    } catch (NoSuchFileException noneWasEverMade) {
      return List.of();
    } catch (AccessDeniedException e) {
      throw new UserFacingException("Permission to read " + file + " was denied.", e);
    } catch (IOException e) {
      throw new UserFacingException("Cannot read " + file + ": " + e.getMessage() + ".", e);
    }
    Map<String, List<JobRun>> attempts =
        jobs.isEmpty() ? Map.of() : CronLedgerReader.read(home.resolve("cron/executions.db"));
    return jobs.stream()
        .map(job -> CronJobParser.job(job, attempts.getOrDefault(CronJobParser.id(job), List.of())))
        .toList();
  }

  /** Hermes accepts a bare list, a map by id, and control characters in strings. */
  private static List<JsonNode> read(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new UserFacingException("it is not a file");
    }
    byte[] bytes;
    try (InputStream input = Files.newInputStream(file)) {
      bytes = input.readNBytes(SizeLimits.MAX_INBOUND_BYTES + 1);
    }
    if (bytes.length > SizeLimits.MAX_INBOUND_BYTES) {
      throw new UserFacingException("it is over 64 MiB");
    }
    JsonNode root = parse(bytes);
    JsonNode jobs = root.isObject() ? root.path("jobs") : root;
    if (jobs.isObject()) {
      jobs.forEachEntry(
          (id, job) -> {
            if (job instanceof ObjectNode fields) {
              fields.putIfAbsent("id", fields.textNode(id));
            }
          });
    } else if (!jobs.isArray() && !(root.isObject() && jobs.isMissingNode())) {
      throw new UserFacingException(
          bytes.length == 0 ? "it is empty" : "it is not a list of jobs in JSON");
    }
    return jobs.valueStream().filter(JsonNode::isObject).toList();
  }

  private static JsonNode parse(byte[] bytes) throws IOException {
    try {
      return Json.reader().with(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS).readTree(bytes);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
