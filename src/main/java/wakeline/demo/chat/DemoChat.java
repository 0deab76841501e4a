package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import wakeline.demo.wire.DemoJson;

/**
 * A conversation as it is stored. Its fields are the file format; older files also have "hidden".
 */
@JsonIgnoreProperties("hidden")
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class DemoChat {
  static final int FORMAT = 1;

  /** One message. {@code extra} holds the further fields that its role has on the wire. */
  record Row(long id, String role, String text, double timestamp, ObjectNode extra) {
    ObjectNode forSocket() {
      ObjectNode row = object("role", role, "timestamp", timestamp);
      if (!role.equals("tool")) {
        row.put("text", text).put("row_id", id);
      }
      return row.<ObjectNode>setAll(extra).without(List.of("finish_reason", "tool_calls"));
    }

    ObjectNode forRest(String chat) {
      return object("id", id, "session_id", chat, "role", role, "content", text)
          .put("timestamp", timestamp)
          .<ObjectNode>set("tool_call_id", extra.get("tool_call_id"))
          .<ObjectNode>set("tool_calls", extra.get("tool_calls"))
          .<ObjectNode>set("finish_reason", extra.get("finish_reason"))
          .<ObjectNode>set("reasoning", extra.get("reasoning"))
          .<ObjectNode>set("tool_name", extra.get("name"))
          .<ObjectNode>set("display_kind", extra.get("display_kind"))
          .set("display_metadata", extra.get("display_metadata"));
    }
  }

  /** A turn that has begun and not ended. One that is found at a resume was cut off by a crash. */
  record OpenTurn(String prompt, double startedAt, int attempts) {}

  int version = FORMAT;
  String id = "";
  String title = "";
  String source = "";
  String model = DemoJson.MODEL;

  double startedAt;
  boolean pinned;
  boolean archived;
  List<Row> rows = new ArrayList<>();
  @Nullable OpenTurn openTurn;

  /** Returns the rows that a transcript shows, which excludes a bare tool call. */
  List<ObjectNode> messages() {
    return rows.stream()
        .filter(row -> !row.text().isBlank() || row.extra().has("reasoning"))
        .map(Row::forSocket)
        .toList();
  }

  double lastActive() {
    return rows.isEmpty() ? startedAt : rows.getLast().timestamp();
  }

  ObjectNode summary() {
    return object("id", id, "title", title)
        .put("preview", rows.isEmpty() ? "" : headline(rows.getFirst().text()))
        .put("started_at", startedAt)
        .put("message_count", rows.size())
        .put("source", source);
  }

  /** Returns the start of a text on one line. */
  static String headline(String text) {
    String line = text.strip().replaceAll("\\s+", " ");
    return line.codePointCount(0, line.length()) <= 60
        ? line
        : line.substring(0, line.offsetByCodePoints(0, 60)) + "…";
  }
}
