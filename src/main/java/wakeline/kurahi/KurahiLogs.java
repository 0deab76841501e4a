package wakeline.kurahi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import wakeline.health.log.LogSource;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.KurahiJson;
import wakeline.kurahi.plugin.PluginKeys;

/** The end of Kurahi's log, through {@code logs.tail}: all of it, or just the watchdog's lines. */
public record KurahiLogs(KurahiClient client) implements LogSource {
  private static final String GATEWAY = "gateway";
  private static final int MAX_TAIL_LINES = 5000;

  @Override
  public List<String> names() {
    return List.of(GATEWAY, PluginKeys.PLUGIN);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    String wanted = search.toLowerCase(Locale.ROOT);
    List<String> lines =
        client
            .read("logs.tail", KurahiJson.object().put("limit", MAX_TAIL_LINES))
            .path("lines")
            .valueStream()
            .map(line -> inWords(line.asText()))
            .filter(line -> name.equals(GATEWAY) || line.contains("[" + name + "]"))
            .filter(line -> line.toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
    return lines.subList(Math.max(0, lines.size() - MAX_LINES), lines.size());
  }

  /** A record of tslog's has its message in numbered fields. Any other line stays as it is. */
  private static String inWords(String line) {
    JsonNode record = KurahiJson.parse(line);
    if (!record.has("_meta")) {
      return line;
    }
    String message =
        record
            .propertyStream()
            .filter(field -> field.getKey().matches("\\d+"))
            .map(
                field ->
                    field.getValue().isTextual()
                        ? field.getValue().asText()
                        : field.getValue().toString())
            .collect(joining(" "));
    return String.join(
        " ",
        record.at("/_meta/date").asText(),
        record.at("/_meta/logLevelName").asText(),
        message.replaceAll("\\R", " "));
  }
}
