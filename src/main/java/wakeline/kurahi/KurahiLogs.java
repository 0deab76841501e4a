package wakeline.kurahi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import wakeline.health.LogSource;

/** The end of Kurahi's log, through {@code logs.tail}: all of it, or just the watchdog's lines. */
public record KurahiLogs(KurahiCalls calls) implements LogSource {
  private static final String GATEWAY = "gateway";
  private static final int MOST_KURAHI_GIVES = 5000;

  @Override
  public List<String> names() {
    return List.of(GATEWAY, PluginKeys.PLUGIN);
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    String wanted = search.toLowerCase(Locale.ROOT);
    List<String> lines =
        calls
            .read("logs.tail", Json.object().put("limit", MOST_KURAHI_GIVES))
            .path("lines")
            .valueStream()
            .map(line -> inWords(line.asText()))
            .filter(line -> name.equals(GATEWAY) || line.contains("[" + name + "]"))
            .filter(line -> line.toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
    return lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size());
  }

  /** A record of tslog's has its message in numbered fields. Any other line stays as it is. */
  private static String inWords(String line) {
    JsonNode record = Json.parse(line);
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
