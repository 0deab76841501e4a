package wakeline.kurahi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wakeline.health.log.LogSource;
import wakeline.io.Json;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.plugin.PluginKeys;

/**
 * Reads the end of Kurahi's log with {@code logs.tail}, either whole or only the watchdog's lines.
 */
public record KurahiLogs(KurahiClient client) implements LogSource {
  private static final String GATEWAY = "gateway";
  private static final int MAX_TAIL_LINES = 5000;

  @Override
  public List<String> names() {
    return List.of(GATEWAY, PluginKeys.PLUGIN);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    JsonNode tail = client.read("logs.tail", Json.object().put("limit", MAX_TAIL_LINES));
    Stream<String> lines = tail.path("lines").valueStream().map(line -> format(line.asText()));
    return LogSource.newest(
        lines.filter(line -> name.equals(GATEWAY) || line.contains("[" + name + "]")), search);
  }

  /** A tslog record has its message in numbered fields. Any other line stays as it is. */
  private static String format(String line) {
    JsonNode record = Json.parse(line);
    JsonNode meta = record.path("_meta");
    if (meta.isMissingNode()) {
      return line;
    }
    String message =
        record
            .propertyStream()
            .filter(field -> field.getKey().matches("\\d+"))
            .map(Map.Entry::getValue)
            .map(value -> value.isTextual() ? value.asText() : value.toString())
            .collect(joining(" "))
            .replaceAll("\\R", " ");
    return String.join(
        " ", meta.path("date").asText(), meta.path("logLevelName").asText(), message);
  }
}
