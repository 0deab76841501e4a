package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import wakeline.simulation.gateway.StoredChat.Row;

/** A snapshot's {@code messages}, with the quirks that each dialect was seen to have. */
final class HistoryFormats {
  private HistoryFormats() {}

  /** A prompt is joined to an unanswered one, but only in the memory of the session that ran it. */
  static ArrayNode old(List<Row> rows, String liveId) {
    ArrayNode messages = SimulatedJson.object().arrayNode();
    Row before = null;
    for (Row row : rows) {
      if (before != null && isUser(before) && isUser(row) && row.liveId().equals(liveId)) {
        var last = (ObjectNode) messages.get(messages.size() - 1);
        last.put("text", last.get("text").asText() + "\n\n" + row.text());
      } else {
        add(messages, row);
      }
      before = row;
    }
    return messages;
  }

  /**
   * The running turn's rows are there, and after a repeated prompt so is what followed it before.
   */
  static ArrayNode standalone(List<Row> rows, int finished) {
    ArrayNode messages = SimulatedJson.object().arrayNode();
    rows.forEach(row -> addInFull(messages, row));
    if (finished == rows.size() - 1) {
      for (int twin = finished - 1; twin >= 0; twin--) {
        if (isUser(rows.get(twin)) && rows.get(twin).text().equals(rows.getLast().text())) {
          rows.subList(twin + 1, finished).forEach(row -> addInFull(messages, row));
          break;
        }
      }
    }
    return messages;
  }

  static ArrayNode canonical(StoredChat chat, boolean stamped) {
    ArrayNode messages = SimulatedJson.object().arrayNode();
    chat.rows.forEach(row -> addInFull(messages, row).put("row_id", messages.size()));
    chat.admissions.stream()
        .filter(it -> stamped && it.row >= 0)
        .forEach(
            it ->
                ((ObjectNode) messages.get(it.row))
                    .putObject("display_metadata")
                    .put("submission_id", it.submissionId));
    return messages;
  }

  /** The canonical {@code messages}. The content of a prompt with an image is a list of parts. */
  static void addStored(StoredChat chat, ArrayNode messages) {
    for (Row row : chat.rows) {
      ObjectNode message = messages.addObject().put("role", row.role());
      message.put("row_id", messages.size()).put("content", row.text());
      if (row.text().endsWith("[image]")) {
        message.putArray("content").addObject().put("type", "image_url");
      }
    }
  }

  private static ObjectNode addInFull(ArrayNode messages, Row row) {
    ObjectNode message = add(messages, row).put("timestamp", row.time());
    if (row.kind().equals("interrupted")) {
      message.putObject("display_metadata").put("interrupted", true);
    } else if (!row.kind().isEmpty() && !message.has("name")) {
      message.put("display_kind", row.kind());
    }
    return message;
  }

  private static ObjectNode add(ArrayNode messages, Row row) {
    ObjectNode message = messages.addObject().put("role", row.role());
    return row.role().equals("tool")
        ? message.put("name", row.kind()).put("context", row.text())
        : message.put("text", row.text());
  }

  private static boolean isUser(Row row) {
    return row.role().equals("user");
  }
}
