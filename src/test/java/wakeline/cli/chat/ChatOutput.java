package wakeline.cli.chat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;

/** What {@code wakeline chat} has printed so far. */
record ChatOutput(String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** A field of every event of one kind. Every whole line of the output has to be JSON. */
  List<String> each(String event, String field) {
    return events(event).stream().map(it -> it.path(field).asText()).toList();
  }

  /** The lines on stderr, without those about a wait, which a busy machine can cause. */
  List<String> remarks() {
    return err.lines().filter(line -> !line.startsWith("Waiting. ")).toList();
  }

  List<String> replies() {
    return each("reply", "text");
  }

  List<String> statesOf(String text) {
    return events("delivery").stream()
        .filter(it -> it.path("text").asText().equals(text))
        .map(it -> it.path("state").asText())
        .toList();
  }

  private List<JsonNode> events(String event) {
    return out.substring(0, out.lastIndexOf('\n') + 1)
        .lines()
        .map(ChatOutput::parse)
        .filter(it -> it.required("event").asText().equals(event))
        .toList();
  }

  private static JsonNode parse(String line) {
    try {
      return JSON.readTree(line);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + line, e);
    }
  }
}
