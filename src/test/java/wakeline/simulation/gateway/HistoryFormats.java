package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import wakeline.simulation.gateway.StoredChat.Row;

/** A chat's rows as each route gives them, with the quirks that each dialect was seen to have. */
final class HistoryFormats {
  private static final String HAND_OVER = "[CONTEXT COMPACTION — REFERENCE ONLY] Read this.\n";

  private HistoryFormats() {}

  /** Returns the {@code messages} of a snapshot, which have no ids. */
  static ArrayNode inSnapshot(List<Row> rows) {
    ArrayNode messages = object().arrayNode();
    rows.stream().filter(Row::isShown).forEach(row -> messages.add(inSnapshot(row)));
    return messages;
  }

  private static JsonNode inSnapshot(Row row) {
    ObjectNode message = object().put("role", row.role());
    return row.role().equals("tool")
        ? message.put("name", row.call().tool()).put("context", row.text())
        : message.put("text", row.text());
  }

  /** Answers the REST route. Old Hermes ignores {@code order}, and marks nothing for display. */
  static JsonNode restPage(StoredChat chat, Map<String, String> query, boolean old) {
    int size = chat.rows.size();
    int limit = Math.min(500, Integer.parseInt(query.get("limit")));
    int offset = Math.min(size, Integer.parseInt(query.get("offset")));
    boolean latest = !old && "latest".equals(query.get("order"));
    List<Row> page =
        latest
            ? chat.rows.subList(Math.max(0, size - offset - limit), size - offset)
            : chat.rows.subList(offset, Math.min(size, offset + limit));
    ObjectNode reply = object().put("session_id", chat.id());
    ArrayNode messages = reply.putArray("messages");
    page.forEach(row -> messages.add(stored(row, old)));
    ObjectNode pagination = reply.putObject("pagination").put("returned", page.size());
    if (!old) {
      pagination.put("order", latest ? "latest" : "oldest");
    }
    return reply;
  }

  /** Answers {@code session.transcript}, newest page first. A cursor is a row's time. */
  static JsonNode transcript(StoredChat chat, JsonNode params, boolean stamped) {
    List<Row> shown = chat.shownRows();
    int cursor =
        shown.stream()
            .map(row -> "at " + row.time())
            .toList()
            .indexOf(params.path("cursor").asText());
    int end = cursor < 0 ? shown.size() : cursor;
    int first = Math.max(0, end - params.path("limit").asInt(100));
    ObjectNode reply = object().put("reset", cursor < 0);
    reply.put("next_cursor", first == 0 ? null : "at " + shown.get(first).time());
    ArrayNode rows = reply.putArray("rows");
    for (Row row : shown.subList(first, end)) {
      ObjectNode message = rows.addObject().put("role", row.role()).put("timestamp", row.time());
      message.put("row_kind", row.isSummary() ? "compaction" : "message");
      if (row.role().equals("tool")) {
        message.put("name", row.call().tool()).put("context", row.text());
        message.put("tool_call_id", row.call().id());
      } else {
        markForDisplay(row, message.put("row_id", row.id()).put("text", row.text()));
      }
      chat.admissions.stream()
          .filter(it -> stamped && it.storedAt == row.time())
          .forEach(
              it -> message.putObject("display_metadata").put("submission_id", it.submissionId));
    }
    return reply;
  }

  private static JsonNode stored(Row row, boolean old) {
    ObjectNode message = object().put("id", row.id()).put("role", row.role());
    message.put("timestamp", row.time());
    message.put("content", row.isSummary() ? HAND_OVER + row.text() : row.text());
    if (row.role().equals("tool")) {
      message.put("tool_call_id", row.call().id()).put("tool_name", row.call().tool());
      return message.put("content", row.result());
    }
    if (row.call() != null) {
      String key = row.call().tool().equals("clarify") ? "question" : "command";
      message
          .put("finish_reason", "tool_calls")
          .putArray("tool_calls")
          .addObject()
          .put("id", row.call().id())
          .putObject("function")
          .put("name", row.call().tool())
          .put("arguments", object().put(key, row.call().subject()).toString());
    } else if (row.role().equals("assistant") && row.kind().isEmpty()) {
      message.put("finish_reason", "stop");
    } else if (row.kind().equals("length")) {
      message.put("finish_reason", "length");
    }
    if (!old) {
      markForDisplay(row, message);
    }
    return message;
  }

  private static void markForDisplay(Row row, ObjectNode message) {
    switch (row.kind()) {
      case "interrupted" -> message.putObject("display_metadata").put("interrupted", true);
      case "failed_turn", "auto_continue" -> message.put("display_kind", row.kind());
      default -> {}
    }
  }
}
