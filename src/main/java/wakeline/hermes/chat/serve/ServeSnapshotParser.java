package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.common.SnapshotParser;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.io.Json;

/** Reads the results of {@code session.create}, {@code resume} and {@code activate}. */
final class ServeSnapshotParser {
  private ServeSnapshotParser() {}

  static ChatIds ids(JsonNode snapshot, ChatIds asked) {
    // Which field has the stored id depends on the path that the gateway took.
    String stored = Json.text(snapshot, "stored_session_id", "session_key", "resumed");
    return new ChatIds(
        stored.isEmpty() ? asked.stored() : stored, Json.text(snapshot, "session_id"));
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
    String failure = Json.text(turn, "error");
    // A failed turn stays in "inflight" until the next one begins.
    boolean inFlight = running && turn.isObject() && failure.isEmpty();
    List<JsonNode> rows = snapshot.path("messages").valueStream().toList();
    List<JsonNode> finished = inFlight ? withoutRunningTurn(rows, snapshot) : rows;
    return new ChatSnapshot(
        ids,
        SnapshotParser.entries(finished, snapshot),
        running || restarting,
        inFlight ? inflight(turn, earlyDeltas) : null,
        Json.text(snapshot.path("queued"), "user"),
        failure.isEmpty() ? SnapshotParser.lastFailure(finished) : failure,
        SnapshotParser.endsInterrupted(finished),
        requests,
        null,
        TurnEventParser.usageIn(snapshot.path("info")));
  }

  /**
   * A gateway that stores a turn's rows as it goes also reports when the turn began. Any other
   * lists only finished turns, so the same words in its last rows are an earlier prompt.
   */
  private static List<JsonNode> withoutRunningTurn(List<JsonNode> rows, JsonNode snapshot) {
    JsonNode startedAt = snapshot.path("turn_started_at");
    if (!startedAt.isNumber()) {
      return rows;
    }
    // The search runs forward, because after a repeated prompt Hermes repeats older rows.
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
    String prompt = Json.text(exchange.getFirst(), "text").strip();
    return prompt.equals(Json.text(snapshot.path("inflight"), "user"))
        && exchange.stream()
            .skip(1)
            .noneMatch(row -> time(row) >= promptedAt && time(row) < startedAt);
  }

  private static double time(JsonNode row) {
    return row.path("timestamp").asDouble();
  }

  private static boolean opensTurn(JsonNode row) {
    return Json.text(row, "role").equals("user")
        && !row.at("/display_metadata/_queued_prompt").booleanValue();
  }

  private static ChatSnapshot.Inflight inflight(JsonNode turn, List<String> earlyDeltas) {
    String prompt = SnapshotParser.isTypedByUser(turn) ? Json.text(turn, "user") : "";
    return new ChatSnapshot.Inflight(prompt, extend(Json.text(turn, "assistant"), earlyDeltas));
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
}
