package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import wakeline.chat.ChatIds;
import wakeline.chat.Entry;
import wakeline.chat.ListedChat;
import wakeline.chat.Request;
import wakeline.chat.Snapshot;

/**
 * Reads the results of {@code session.create}, {@code resume}, {@code activate} and {@code list}.
 */
final class Snapshots {
  /** The marked rows that still hold the user's own words. */
  private static final Set<String> USERS_KINDS = Set.of("", "skill_invocation", "steer");

  private Snapshots() {}

  static ChatIds ids(JsonNode result, ChatIds asked) {
    // Which field has the stored id depends on the path that the gateway took.
    String stored = Json.text(result, "stored_session_id", "session_key", "resumed");
    return new ChatIds(stored.isEmpty() ? asked.stored() : stored, Json.text(result, "session_id"));
  }

  /**
   * Reads a snapshot; {@code restarting} says that the gateway is about to rerun a cut-off turn.
   */
  static Snapshot read(JsonNode result, ChatIds ids, boolean restarting, List<Request> requests) {
    boolean running = result.path("running").booleanValue();
    JsonNode turn = result.path("inflight");
    String failure = Json.text(turn, "error");
    // A failed turn stays in "inflight" until the next one begins.
    boolean inFlight = running && turn.isObject() && failure.isEmpty();
    List<JsonNode> rows = result.path("messages").valueStream().toList();
    List<Entry> history = entries(inFlight ? withoutRunningTurn(rows, result) : rows);
    return new Snapshot(
        ids,
        history,
        running || restarting,
        inFlight ? inflight(turn) : null,
        Json.text(result.path("queued"), "user"),
        failure,
        requests);
  }

  static List<ListedChat> listing(JsonNode result) {
    return result
        .path("sessions")
        .valueStream()
        .filter(row -> !Json.text(row, "id").isEmpty())
        .map(
            row ->
                new ListedChat(
                    Json.text(row, "id"),
                    Json.text(row, "title", "preview"),
                    Instant.ofEpochMilli((long) (row.path("started_at").asDouble() * 1000))))
        .toList();
  }

  /**
   * A gateway that stores a turn's rows as it goes also says when the turn began. One that does not
   * lists finished turns only, so there the same words in the last rows are an earlier prompt.
   */
  private static List<JsonNode> withoutRunningTurn(List<JsonNode> rows, JsonNode result) {
    JsonNode startedAt = result.path("turn_started_at");
    if (!startedAt.isNumber()) {
      return rows;
    }
    int since = rows.size();
    while (since > 0
        && rows.get(since - 1).path("timestamp").asDouble(Double.MAX_VALUE)
            >= startedAt.asDouble()) {
      since--;
    }
    // Rows with no time are cut only back to the running turn's own prompt.
    for (int row = since; row < rows.size(); row++) {
      if (opensTurn(rows.get(row)) && rows.get(row).has("timestamp")) {
        return rows.subList(0, row);
      }
    }
    // A prompt that waited in the queue is stored just before its turn begins.
    boolean drained =
        since > 0
            && opensTurn(rows.get(since - 1))
            && Json.text(rows.get(since - 1), "text")
                .strip()
                .equals(Json.text(result.path("inflight"), "user"));
    return drained ? rows.subList(0, since - 1) : rows;
  }

  private static boolean opensTurn(JsonNode row) {
    return Json.text(row, "role").equals("user")
        && !row.at("/display_metadata/_queued_prompt").booleanValue();
  }

  private static Snapshot.Inflight inflight(JsonNode turn) {
    String prompt =
        USERS_KINDS.contains(Json.text(turn, "display_kind")) ? Json.text(turn, "user") : "";
    return new Snapshot.Inflight(prompt, Json.text(turn, "assistant"));
  }

  private static List<Entry> entries(List<JsonNode> rows) {
    List<Entry> entries = new ArrayList<>();
    for (JsonNode row : rows) {
      String role = Json.text(row, "role");
      String kind = Json.text(row, "display_kind");
      String text = Json.text(row, "text").strip();
      if (kind.equals("hidden") || (text.isEmpty() && !role.equals("tool"))) {
        continue;
      }
      if (role.equals("tool")) {
        entries.add(new Entry.Tool("", Json.text(row, "name"), Json.text(row, "context"), false));
      } else if (isPrompt(row)) {
        entries.add(new Entry.Prompt(text));
      } else if (role.equals("assistant") && kind.isEmpty()) {
        entries.add(new Entry.Reply(text));
      } else {
        entries.add(new Entry.Note(text));
      }
    }
    return List.copyOf(entries);
  }

  private static boolean isPrompt(JsonNode row) {
    return Json.text(row, "role").equals("user")
        && USERS_KINDS.contains(Json.text(row, "display_kind"));
  }
}
