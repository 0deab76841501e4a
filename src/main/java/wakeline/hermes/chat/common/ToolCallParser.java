package wakeline.hermes.chat.common;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Todo;
import wakeline.io.Json;

/** Reads a tool call from its events and from its row in a history. */
public final class ToolCallParser {
  /** A result can be a whole file, and every open chat keeps its results in memory. */
  private static final int MAX_RESULT_CHARS = 16_000;

  /** Hermes appends this note to a repeated call. Its counter would make equal results differ. */
  private static final Pattern LOOP_NOTE =
      Pattern.compile("\n\n\\[(Tool loop (warning|hard stop)|hermes note): ");

  private ToolCallParser() {}

  static Entry.Tool fromEvent(JsonNode payload, boolean running) {
    JsonNode result = payload.path("result");
    return parse(payload, running, result, todos(payload.has("todos") ? payload : result));
  }

  /** Old rows have only a name and a preview; later ones add arguments, and an edit's result. */
  static Entry.Tool fromRow(JsonNode row) {
    JsonNode arguments = row.path("args");
    boolean wholeList = isTodo(row) && !arguments.path("merge").booleanValue();
    return parse(row, false, row.path("content"), wholeList ? todos(arguments) : List.of());
  }

  /** Reads the last call to the to-do tool, with the list that a snapshot has for it. */
  static Entry.Tool fromRow(JsonNode row, JsonNode todoState) {
    return parse(row, false, row.path("content"), todos(todoState));
  }

  static boolean isTodo(JsonNode row) {
    return Json.text(row, "name").startsWith("todo");
  }

  /** Returns whether a stored result says that the user's approval let the command run. */
  public static boolean wasApproved(String content) {
    return Json.text(unwrapped(content), "approval").contains("approved by the user");
  }

  private static Entry.Tool parse(JsonNode call, boolean running, JsonNode raw, List<Todo> todos) {
    JsonNode result = raw.isTextual() ? unwrapped(raw.asText()) : raw;
    double seconds = call.path("duration_s").asDouble();
    return new Entry.Tool(
        Json.text(call, "tool_id", "tool_call_id"),
        Json.text(call, "name", "tool_name"),
        Json.text(call, "context"),
        running,
        bounded(format(call.path("args"))),
        bounded((isBlocked(result) ? Entry.Tool.BLOCKED + "\n" : "") + formatResult(result)),
        call.path("is_error").booleanValue() || isBlocked(result) || hasFailed(result),
        // The time is rounded up, because zero means that it is not known.
        Duration.ofMillis(seconds > 0 ? (int) Math.ceil(seconds * 1000) : 0),
        todos);
  }

  private static JsonNode unwrapped(String raw) {
    String text = LOOP_NOTE.split(raw, 2)[0];
    JsonNode parsed = Json.parse(text);
    return parsed.isContainerNode() ? parsed : TextNode.valueOf(text);
  }

  /**
   * Only the canonical dialect marks a failure, so this applies the rules of Hermes's own terminal.
   */
  private static boolean hasFailed(JsonNode result) {
    return result.path("exit_code").asInt() != 0
        || !result.path("success").asBoolean(true)
        || !format(result.path("error")).isEmpty()
        || result.asText().startsWith("Error");
  }

  /** An approval was denied, timed out or was withdrawn, or a rule forbids the call. */
  private static boolean isBlocked(JsonNode result) {
    return Json.text(result, "error").startsWith("BLOCKED");
  }

  private static String formatResult(JsonNode result) {
    if (!result.has("output") || !result.has("exit_code")) {
      return format(result);
    }
    int code = result.path("exit_code").asInt();
    return String.join(
            "\n",
            (Json.text(result, "output") + "\n" + Json.text(result, "error")).strip(),
            code == 0 ? "" : "Exit code " + code)
        .strip();
  }

  /** Writes a line for each field or item that holds something, and indents what is nested. */
  private static String format(JsonNode value) {
    if (value.isObject()) {
      return value
          .propertyStream()
          .sorted(Map.Entry.comparingByKey())
          .map(field -> labelled(field.getKey() + ":", format(field.getValue())))
          .filter(text -> !text.isEmpty())
          .collect(joining("\n"));
    }
    if (value.isArray()) {
      return value
          .valueStream()
          .map(item -> "- " + format(item).replace("\n", "\n  "))
          .collect(joining("\n"));
    }
    return value.isNull() ? "" : value.asText().stripTrailing();
  }

  private static String labelled(String label, String text) {
    if (text.isEmpty()) {
      return "";
    }
    return text.contains("\n") ? label + ("\n" + text).replace("\n", "\n  ") : label + " " + text;
  }

  private static String bounded(String text) {
    if (text.length() <= MAX_RESULT_CHARS) {
      return text;
    }
    int end = MAX_RESULT_CHARS - (Character.isLowSurrogate(text.charAt(MAX_RESULT_CHARS)) ? 1 : 0);
    return text.substring(0, end) + "\n… and " + (text.length() - end) + " more characters";
  }

  private static List<Todo> todos(JsonNode holder) {
    return holder
        .path("todos")
        .valueStream()
        .filter(item -> !Json.text(item, "content").isBlank())
        .map(item -> new Todo(Json.text(item, "content"), state(item)))
        .toList();
  }

  private static Todo.State state(JsonNode item) {
    return switch (Json.text(item, "status")) {
      case "in_progress" -> Todo.State.IN_PROGRESS;
      case "completed" -> Todo.State.COMPLETED;
      case "cancelled" -> Todo.State.CANCELLED;
      default -> Todo.State.PENDING;
    };
  }
}
