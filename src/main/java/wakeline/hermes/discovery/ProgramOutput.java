package wakeline.hermes.discovery;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Optional;

/** Reads what a program printed. */
public final class ProgramOutput {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final int MAX_QUOTED_LINES = 6;
  private static final int MAX_QUOTED_CHARS = 400;

  private ProgramOutput() {}

  /** The JSON object that the text is, if it is one. */
  static Optional<JsonNode> object(String text) {
    try {
      return Optional.of(MAPPER.readTree(text)).filter(JsonNode::isObject);
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }

  /** The end of the output as one line, or of a Python traceback only the error that it ends in. */
  public static String quoteEnd(List<String> output) {
    List<String> lines =
        output.stream()
            .map(line -> line.replaceAll("\\e\\[[0-9;]*[A-Za-z]", ""))
            .map(line -> line.replaceAll("[\\s\\p{Cc}]+", " ").strip())
            .filter(line -> !line.isEmpty())
            .toList();
    if (lines.isEmpty()) {
      return "It said nothing.";
    }
    int count = lines.contains("Traceback (most recent call last):") ? 1 : MAX_QUOTED_LINES;
    String text = String.join(" ", lines.subList(Math.max(0, lines.size() - count), lines.size()));
    return "It said: "
        + (text.length() > MAX_QUOTED_CHARS
            ? "…" + text.substring(text.length() - MAX_QUOTED_CHARS)
            : text);
  }
}
