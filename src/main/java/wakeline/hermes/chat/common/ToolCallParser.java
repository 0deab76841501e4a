package wakeline.hermes.chat.common;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

  private static final int MAX_PREVIEW_CHARS = 80;

  /**
   * Hermes appends these notes for the model. They would hide a result's JSON, and the counter in a
   * repeated call's note would make equal results differ.
   */
  private static final Pattern APPENDED_NOTE =
      Pattern.compile(
          "\n\n\\[(Tool loop (warning|hard stop)|hermes note): |\n\n\\[(OUT-OF-BAND USER MESSAGE|Subdirectory context discovered:|SYSTEM NOTICE) ");

  private static final Pattern UNKNOWN_TOOL = Pattern.compile("Tool '[^']*' does not exist\\.");

  private ToolCallParser() {}

  static Entry.Tool fromEvent(JsonNode payload, boolean running) {
    JsonNode result = payload.path("result");
    return parse(payload, running, result, todos(payload.has("todos") ? payload : result));
  }

  /**
   * Reads a stored result. A row of {@code session.transcript} names its own arguments, and one of
   * the REST route leaves them to the {@code function} of its call.
   */
  public static Entry.Tool fromStored(JsonNode row, JsonNode function, String content) {
    JsonNode arguments =
        row.has("args") ? row.path("args") : Json.parse(Json.text(function, "arguments"));
    String name =
        function.has("name") ? Json.text(function, "name") : Json.text(row, "name", "tool_name");
    // Later versions offer most tools only through this one. The events name the tool inside.
    if (name.equals("tool_call") && arguments.path("calls").size() == 1) {
      name = Json.text(arguments.at("/calls/0"), "name");
      arguments = arguments.at("/calls/0/arguments");
    }
    ObjectNode call =
        Json.object()
            .put("tool_call_id", Json.text(row, "tool_call_id"))
            .put("name", name)
            .put("context", row.has("context") ? Json.text(row, "context") : preview(arguments))
            .put("is_error", row.path("is_error").booleanValue())
            .set("args", arguments);
    List<Todo> todos = List.of();
    if (name.startsWith("todo")) {
      boolean inArguments = content.isEmpty() && !arguments.path("merge").booleanValue();
      todos = todos(inArguments ? arguments : unwrapped(content));
    }
    return parse(call, false, TextNode.valueOf(content), todos);
  }

  /** Returns the argument that says most about a call, on one line. */
  private static String preview(JsonNode arguments) {
    String line =
        Json.text(
                arguments, "command", "query", "pattern", "path", "url", "question", "goal", "name")
            .strip()
            .replaceAll("\\s+", " ");
    return line.codePointCount(0, line.length()) <= MAX_PREVIEW_CHARS
        ? line
        : line.substring(0, line.offsetByCodePoints(0, MAX_PREVIEW_CHARS - 1)) + "…";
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
    String text = APPENDED_NOTE.split(raw, 2)[0];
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
        || result.asText().startsWith("Error")
        || UNKNOWN_TOOL.matcher(result.asText()).lookingAt();
  }

  /** An approval was denied, timed out or was withdrawn, or a rule forbids the call. */
  private static boolean isBlocked(JsonNode result) {
    return Json.text(result, "error").startsWith("BLOCKED");
  }

  private static String formatResult(JsonNode result) {
    if (!result.has("output") || !result.has("exit_code")) {
      return format(result);
    }
    if (result.has("pid") && result.has("session_id")) {
      return Json.text(result, "output")
          + "\n"
          + TaskCalls.PROCESS_LABEL
          + Json.text(result, "session_id");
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
