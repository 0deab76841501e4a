package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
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
   * Reads a snapshot.
   *
   * @param restarting whether the gateway is about to rerun a cut-off turn
   * @param overheard the deltas that came while the snapshot was on its way
   */
  static Snapshot read(
      JsonNode result,
      ChatIds ids,
      boolean restarting,
      List<String> overheard,
      List<Request> requests) {
    boolean running = result.path("running").booleanValue();
    JsonNode turn = result.path("inflight");
    String failure = Json.text(turn, "error");
    // A failed turn stays in "inflight" until the next one begins.
    boolean inFlight = running && turn.isObject() && failure.isEmpty();
    List<JsonNode> rows = result.path("messages").valueStream().toList();
    List<JsonNode> finished = inFlight ? withoutRunningTurn(rows, result) : rows;
    JsonNode last = finished.isEmpty() ? Json.object() : finished.getLast();
    return new Snapshot(
        ids,
        entries(finished, result),
        running || restarting,
        inFlight ? inflight(turn, overheard) : null,
        Json.text(result.path("queued"), "user"),
        failure.isEmpty() ? failureIn(last) : failure,
        isInterrupted(last),
        requests,
        null,
        TurnEvents.usageIn(result.path("info")));
  }

  /** Why the turn that ends with this row failed, or else empty. */
  static String failureIn(JsonNode row) {
    return Json.text(row, "display_kind").equals("failed_turn") ? Json.text(row, "text") : "";
  }

  static boolean isInterrupted(JsonNode row) {
    return row.at("/display_metadata/interrupted").booleanValue();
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
                    Json.text(row, "title").isEmpty()
                        ? StoredPrompts.asTitle(Json.text(row, "preview"))
                        : Json.text(row, "title"),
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
    // The rows that follow may be older: after a repeated prompt, Hermes repeats the earlier
    // answer.
    int last = -1;
    for (int row = 0; row < rows.size(); row++) {
      if (opensTurn(rows.get(row))) {
        if (time(rows.get(row)) >= startedAt.asDouble()) {
          return rows.subList(0, row);
        }
        last = row;
      }
    }
    return last >= 0 && cameFromQueue(rows.subList(last, rows.size()), result)
        ? rows.subList(0, last)
        : rows;
  }

  /** A prompt that waited in the queue is stored just before its turn begins. */
  private static boolean cameFromQueue(List<JsonNode> exchange, JsonNode result) {
    double promptedAt = time(exchange.getFirst());
    double startedAt = result.path("turn_started_at").asDouble();
    return Json.text(exchange.getFirst(), "text")
            .strip()
            .equals(Json.text(result.path("inflight"), "user"))
        && exchange.stream()
            .skip(1)
            .noneMatch(row -> time(row) >= promptedAt && time(row) < startedAt);
  }

  private static double time(JsonNode row) {
    return row.path("timestamp").asDouble();
  }

  private static boolean opensTurn(JsonNode row) {
    return Json.text(row, "role").equals("user")
        && !row.path("display_metadata").path("_queued_prompt").booleanValue();
  }

  private static Snapshot.Inflight inflight(JsonNode turn, List<String> overheard) {
    String prompt =
        USERS_KINDS.contains(Json.text(turn, "display_kind")) ? Json.text(turn, "user") : "";
    return new Snapshot.Inflight(prompt, extend(Json.text(turn, "assistant"), overheard));
  }

  /**
   * Adds the deltas that the text does not already end with. They may be older or newer than the
   * snapshot, which does not say which event it has reached.
   */
  private static String extend(String text, List<String> deltas) {
    var all = new StringBuilder();
    int repeated = 0;
    for (String delta : deltas) {
      if (all.append(delta).length() <= text.length() && text.endsWith(all.toString())) {
        repeated = all.length();
      }
    }
    return text + all.substring(repeated);
  }

  /** Reads the finished rows of a snapshot. */
  static List<Entry> entries(List<JsonNode> rows, JsonNode result) {
    List<Entry> entries = new ArrayList<>(rows.size());
    // The snapshot's to-do list is the last call's, unless a running turn has changed it since.
    int lastTodo =
        result.has("todo_state") && !result.path("running").booleanValue() ? lastTodoIn(rows) : -1;
    for (int place = 0; place < rows.size(); place++) {
      JsonNode row = rows.get(place);
      String role = Json.text(row, "role");
      String kind = Json.text(row, "display_kind");
      if (kind.equals("hidden")) {
        continue;
      }
      if (role.equals("tool")) {
        entries.add(
            place == lastTodo
                ? ToolCalls.fromRow(row, result.path("todo_state"))
                : ToolCalls.fromRow(row));
        continue;
      }
      String reasoning = Json.text(row, "reasoning", "reasoning_content").strip();
      if (!reasoning.isEmpty()) {
        entries.add(new Entry.Reasoning(reasoning, Duration.ZERO));
      }
      String text = Json.text(row, "text").strip();
      if (text.isEmpty()) {
        continue;
      }
      if (isPrompt(row)) {
        entries.add(new Entry.Prompt(StoredPrompts.asTyped(text)));
      } else if (role.equals("assistant") && kind.isEmpty()) {
        entries.add(new Entry.Reply(text));
      } else {
        entries.add(new Entry.Note(text));
      }
    }
    return List.copyOf(entries);
  }

  private static int lastTodoIn(List<JsonNode> rows) {
    int place = rows.size() - 1;
    while (place >= 0 && !ToolCalls.isTodo(rows.get(place))) {
      place--;
    }
    return place;
  }

  static boolean isPrompt(JsonNode row) {
    return Json.text(row, "role").equals("user")
        && USERS_KINDS.contains(Json.text(row, "display_kind"));
  }
}
