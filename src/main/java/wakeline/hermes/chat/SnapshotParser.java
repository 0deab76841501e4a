package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.Request;
import wakeline.hermes.wire.HermesJson;

/**
 * Reads the results of {@code session.create}, {@code resume}, {@code activate} and {@code list}.
 */
final class SnapshotParser {
  /** The marked rows that still hold the user's own words. */
  private static final Set<String> USERS_KINDS = Set.of("", "skill_invocation", "steer");

  private SnapshotParser() {}

  static ChatIds ids(JsonNode snapshot, ChatIds asked) {
    // Which field has the stored id depends on the path that the gateway took.
    String stored = HermesJson.text(snapshot, "stored_session_id", "session_key", "resumed");
    return new ChatIds(
        stored.isEmpty() ? asked.stored() : stored, HermesJson.text(snapshot, "session_id"));
  }

  /**
   * Reads a snapshot.
   *
   * @param restarting whether the gateway is about to rerun a cut-off turn
   * @param earlyDeltas the deltas that came while the snapshot was on its way
   */
  static ChatSnapshot parse(
      JsonNode snapshot,
      ChatIds ids,
      boolean restarting,
      List<String> earlyDeltas,
      List<Request> requests) {
    boolean running = snapshot.path("running").booleanValue();
    JsonNode turn = snapshot.path("inflight");
    String failure = HermesJson.text(turn, "error");
    // A failed turn stays in "inflight" until the next one begins.
    boolean inFlight = running && turn.isObject() && failure.isEmpty();
    List<JsonNode> rows = snapshot.path("messages").valueStream().toList();
    List<JsonNode> finished = inFlight ? withoutRunningTurn(rows, snapshot) : rows;
    JsonNode last = finished.isEmpty() ? HermesJson.object() : finished.getLast();
    return new ChatSnapshot(
        ids,
        entries(finished, snapshot),
        running || restarting,
        inFlight ? inflight(turn, earlyDeltas) : null,
        HermesJson.text(snapshot.path("queued"), "user"),
        failure.isEmpty() ? failureIn(last) : failure,
        isInterrupted(last),
        requests,
        null,
        TurnEventParser.usageIn(snapshot.path("info")));
  }

  /** Why the turn that ends with this row failed, or else empty. */
  static String failureIn(JsonNode row) {
    return HermesJson.text(row, "display_kind").equals("failed_turn")
        ? HermesJson.text(row, "text")
        : "";
  }

  static boolean isInterrupted(JsonNode row) {
    return row.at("/display_metadata/interrupted").booleanValue();
  }

  static List<ListedChat> listing(JsonNode snapshot) {
    return snapshot
        .path("sessions")
        .valueStream()
        .filter(row -> !HermesJson.text(row, "id").isEmpty())
        .map(
            row ->
                new ListedChat(
                    HermesJson.text(row, "id"),
                    HermesJson.text(row, "title").isEmpty()
                        ? StoredPromptParser.asTitle(HermesJson.text(row, "preview"))
                        : HermesJson.text(row, "title"),
                    Instant.ofEpochMilli((long) (row.path("started_at").asDouble() * 1000))))
        .toList();
  }

  /**
   * A gateway that stores a turn's rows as it goes also says when the turn began. One that does not
   * lists finished turns only, so there the same words in the last rows are an earlier prompt.
   */
  private static List<JsonNode> withoutRunningTurn(List<JsonNode> rows, JsonNode snapshot) {
    JsonNode startedAt = snapshot.path("turn_started_at");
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
    return last >= 0 && cameFromQueue(rows.subList(last, rows.size()), snapshot)
        ? rows.subList(0, last)
        : rows;
  }

  /** A prompt that waited in the queue is stored just before its turn begins. */
  private static boolean cameFromQueue(List<JsonNode> exchange, JsonNode snapshot) {
    double promptedAt = time(exchange.getFirst());
    double startedAt = snapshot.path("turn_started_at").asDouble();
    return HermesJson.text(exchange.getFirst(), "text")
            .strip()
            .equals(HermesJson.text(snapshot.path("inflight"), "user"))
        && exchange.stream()
            .skip(1)
            .noneMatch(row -> time(row) >= promptedAt && time(row) < startedAt);
  }

  private static double time(JsonNode row) {
    return row.path("timestamp").asDouble();
  }

  private static boolean opensTurn(JsonNode row) {
    return HermesJson.text(row, "role").equals("user")
        && !row.path("display_metadata").path("_queued_prompt").booleanValue();
  }

  private static ChatSnapshot.Inflight inflight(JsonNode turn, List<String> earlyDeltas) {
    String prompt =
        USERS_KINDS.contains(HermesJson.text(turn, "display_kind"))
            ? HermesJson.text(turn, "user")
            : "";
    return new ChatSnapshot.Inflight(
        prompt, extend(HermesJson.text(turn, "assistant"), earlyDeltas));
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
  static List<Entry> entries(List<JsonNode> rows, JsonNode snapshot) {
    List<Entry> entries = new ArrayList<>(rows.size());
    // The snapshot's to-do list is the last call's, unless a running turn has changed it since.
    int lastTodo =
        snapshot.has("todo_state") && !snapshot.path("running").booleanValue()
            ? lastTodoIn(rows)
            : -1;
    for (int index = 0; index < rows.size(); index++) {
      JsonNode row = rows.get(index);
      String role = HermesJson.text(row, "role");
      String kind = HermesJson.text(row, "display_kind");
      if (kind.equals("hidden")) {
        continue;
      }
      if (role.equals("tool")) {
        entries.add(
            index == lastTodo
                ? ToolCallParser.fromRow(row, snapshot.path("todo_state"))
                : ToolCallParser.fromRow(row));
        continue;
      }
      String reasoning = HermesJson.text(row, "reasoning", "reasoning_content").strip();
      if (!reasoning.isEmpty()) {
        entries.add(new Entry.Reasoning(reasoning, Duration.ZERO));
      }
      String text = HermesJson.text(row, "text").strip();
      if (text.isEmpty()) {
        continue;
      }
      if (isPrompt(row)) {
        entries.add(new Entry.Prompt(StoredPromptParser.asTyped(text)));
      } else if (role.equals("assistant") && kind.isEmpty()) {
        entries.add(new Entry.Reply(text));
      } else {
        entries.add(new Entry.Note(text));
      }
    }
    return List.copyOf(entries);
  }

  private static int lastTodoIn(List<JsonNode> rows) {
    int index = rows.size() - 1;
    while (index >= 0 && !ToolCallParser.isTodo(rows.get(index))) {
      index--;
    }
    return index;
  }

  static boolean isPrompt(JsonNode row) {
    return HermesJson.text(row, "role").equals("user")
        && USERS_KINDS.contains(HermesJson.text(row, "display_kind"));
  }
}
