package wakeline.hermes.chat.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.wire.PythonTime;
import wakeline.io.Json;

/**
 * One message of a history, from the REST route or from {@code session.transcript}.
 *
 * @param summary the hand-over of a compaction, which Hermes may merge into another message
 * @param text the content without that summary
 */
record StoredMessage(JsonNode json, Optional<String> summary, String text) {
  /** The rest of the summary's first line is an instruction to the model. */
  private static final String SUMMARY =
      "(?:\\[CONTEXT COMPACTION — REFERENCE ONLY][^\\n]*|\\[CONTEXT SUMMARY]:)(?<summary>.*?)"
          + "(?:--- END OF CONTEXT SUMMARY — [^\\n]*? ---(?<after>.*))?";

  private static final Pattern HAND_OVER =
      Pattern.compile(
          "(?s)(?:\\[PRIOR CONTEXT — [^\\n]*?](?<before>.*?)\\[END OF PRIOR CONTEXT — [^\\n]*?]\\s*)?"
              + SUMMARY);

  static StoredMessage of(JsonNode json) {
    String text = flatten(json.has("text") ? json.path("text") : json.path("content")).strip();
    if (Json.text(json, "row_kind").equals("compaction")) {
      return new StoredMessage(json, Optional.of(text), "");
    }
    Matcher handOver = HAND_OVER.matcher(text);
    if (Json.text(json, "role").equals("tool") || !handOver.matches()) {
      return new StoredMessage(json, Optional.empty(), text);
    }
    String own = group(handOver, "before") + "\n\n" + group(handOver, "after");
    return new StoredMessage(json, Optional.of(group(handOver, "summary")), own.strip());
  }

  String role() {
    return Json.text(json, "role");
  }

  boolean isToolResult() {
    return role().equals("tool");
  }

  String displayKind() {
    return Json.text(json, "display_kind");
  }

  JsonNode metadata() {
    return json.path("display_metadata");
  }

  /** Returns the time in seconds, as Hermes stores it, or zero if there is none. */
  double timestamp() {
    return json.path("timestamp").asDouble();
  }

  Instant at() {
    return PythonTime.ofSeconds(timestamp());
  }

  long rowId() {
    return json.path("id").asLong();
  }

  /**
   * Returns a positive id that survives a compaction, which gives the messages that it keeps new
   * row ids. It is a hash of the fields by which Hermes itself recognizes such a copy.
   */
  long stableId() {
    String identity = isToolResult() ? Json.text(json, "tool_call_id") : text;
    byte[] key = (role() + " " + timestamp() + " " + identity).getBytes(UTF_8);
    return (UUID.nameUUIDFromBytes(key).getMostSignificantBits() >>> 1) | 1;
  }

  private static String group(Matcher matcher, String name) {
    return matcher.start(name) < 0 ? "" : matcher.group(name).strip();
  }

  /** A message with an image is a list of parts. */
  private static String flatten(JsonNode content) {
    if (content.isArray()) {
      return content.valueStream().map(StoredMessage::flatten).collect(joining("\n"));
    }
    if (content.isObject()) {
      return Json.text(content, "type").contains("image") ? "[image]" : Json.text(content, "text");
    }
    return content.isTextual() ? content.asText() : "";
  }
}
