package wakeline.rig;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The simulator's {@code kolo.json}: its hash, its redaction, its merge and the plugin's schema.
 */
final class KurahiConfigFile {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final String PLUGIN = "/plugins/entries/health-watchdog";
  private static final Predicate<JsonNode> PORT = from(1).and(it -> it.asDouble() <= 65535);
  private static final Map<String, Predicate<JsonNode>> CONFIG =
      Map.of(
          "intervalMs", from(5000),
          "failureThreshold", from(1),
          "escalateAfter", from(1),
          "restart", JsonNode::isBoolean,
          "restartCooldownMs", from(10_000),
          "leaseStaleMs", from(5000),
          "port", PORT,
          "probeTimeoutMs", from(100),
          "escalation", JsonNode::isObject,
          "targets", JsonNode::isArray);
  private static final Map<String, Predicate<JsonNode>> TARGET =
      Map.of(
          "id",
          JsonNode::isTextual,
          "host",
          JsonNode::isTextual,
          "port",
          PORT,
          "leaseFile",
          JsonNode::isTextual);

  private final Path file;

  KurahiConfigFile(Path file) {
    this.file = file;
  }

  /** What {@code config.get} answers. */
  synchronized ObjectNode snapshot() throws IOException {
    ObjectNode config = parse(text());
    ArrayNode issues = issues();
    ObjectNode answer = JSON.createObjectNode().put("path", file.toString());
    answer.put("exists", Files.exists(file)).put("valid", issues.isEmpty()).put("hash", hash());
    // Kurahi's redaction of the raw text misses a secret under any but a few exact names.
    answer.put(
        "raw",
        text().replaceAll("(\"(token|apiKey)\")\\s*:\\s*\"[^\"]{8,}\"", "$1: \"[REDACTED]\""));
    answer.set("parsed", redacted(config.deepCopy()));
    answer.set("config", redacted(config.deepCopy()));
    return answer.set("issues", issues);
  }

  /** The whole config as it now is, secrets and all. */
  synchronized ObjectNode patch(JsonNode params) throws IOException, KurahiSession.Refusal {
    KurahiSession.only(params, Set.of("raw", "baseHash", "note", "sessionKey", "restartDelayMs"));
    if (Files.exists(file) && !params.path("baseHash").asText().equals(hash())) {
      throw new KurahiSession.Refusal(
          params.has("baseHash")
              ? "config changed since last load; re-run config.get and retry"
              : "config base hash required; re-run config.get and retry");
    }
    if (!issues().isEmpty()) {
      throw new KurahiSession.Refusal("invalid config; fix before patching");
    }
    if (!params.path("raw").isTextual() || !isObject(params.path("raw").asText())) {
      throw new KurahiSession.Refusal("config.patch raw must be an object");
    }
    ObjectNode merged = merge(parse(text()), parse(params.path("raw").asText()));
    if (!validate(merged).isEmpty()) {
      throw new KurahiSession.Refusal("invalid config").with("issues", validate(merged));
    }
    Files.writeString(file, merged.toPrettyString() + "\n");
    return merged;
  }

  synchronized JsonNode at(String pointer) throws IOException {
    return parse(text()).at(pointer);
  }

  private String text() throws IOException {
    return Files.exists(file) ? Files.readString(file) : "{}";
  }

  private String hash() throws IOException {
    return Integer.toHexString(text().hashCode());
  }

  private ArrayNode issues() throws IOException {
    return isObject(text())
        ? validate(parse(text()))
        : issue(JSON.createArrayNode(), "", "JSON5 parse failed");
  }

  private static boolean isObject(String text) {
    try {
      return JSON.readTree(text).isObject();
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static ObjectNode parse(String text) throws IOException {
    return isObject(text) ? (ObjectNode) JSON.readTree(text) : JSON.createObjectNode();
  }

  private static ObjectNode merge(JsonNode base, JsonNode patch) {
    ObjectNode result = base instanceof ObjectNode object ? object : JSON.createObjectNode();
    patch.forEachEntry(
        (key, value) -> {
          if (value.isNull()) {
            result.remove(key);
          } else {
            result.set(key, value.isObject() ? merge(result.path(key), value) : value);
          }
        });
    return result;
  }

  private static JsonNode redacted(JsonNode node) {
    for (var field : node.properties()) {
      if (field.getKey().matches("(?i).*(token|password|secret|apiKey).*")
          && field.getValue().isTextual()) {
        ((ObjectNode) node)
            .put(field.getKey(), "[REDACTED:" + field.getValue().asText().length() + "chars]");
      }
    }
    node.forEach(KurahiConfigFile::redacted);
    return node;
  }

  private static ArrayNode validate(JsonNode root) {
    ArrayNode issues = JSON.createArrayNode();
    JsonNode config = root.at(PLUGIN + "/config");
    String path = "plugins.entries.health-watchdog";
    check(
        issues,
        path,
        root.at(PLUGIN),
        Map.of("enabled", JsonNode::isBoolean, "config", JsonNode::isObject));
    check(issues, path + ".config", config, CONFIG);
    check(
        issues,
        path + ".config.escalation",
        config.path("escalation"),
        Map.of("sessionKey", JsonNode::isTextual, "message", JsonNode::isTextual));
    for (JsonNode target : config.path("targets")) {
      check(issues, path + ".config.targets", target, TARGET);
      if (!target.has("id")) {
        issue(issues, path + ".config.targets", "must have required property 'id'");
      }
    }
    return issues;
  }

  private static void check(
      ArrayNode issues, String path, JsonNode object, Map<String, Predicate<JsonNode>> schema) {
    object.forEachEntry(
        (key, value) -> {
          if (!schema.getOrDefault(key, _ -> false).test(value)) {
            issue(issues, path + "." + key, "does not match the schema");
          }
        });
  }

  private static ArrayNode issue(ArrayNode issues, String path, String message) {
    issues.addObject().put("path", path).put("message", message);
    return issues;
  }

  private static Predicate<JsonNode> from(long least) {
    return it -> it.canConvertToExactIntegral() && it.asDouble() >= least;
  }
}
