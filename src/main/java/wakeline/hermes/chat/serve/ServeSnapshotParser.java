package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Request;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.hermes.chat.history.InsertedTextParser;
import wakeline.hermes.wire.PythonTime;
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
      String historyVersion,
      boolean restarting,
      List<String> earlyDeltas,
      List<Request> requests) {
    boolean running = snapshot.path("running").booleanValue();
    JsonNode turn = snapshot.path("inflight");
    String failure = Json.text(turn, "error");
    // A failed turn stays in "inflight" until the next one begins.
    boolean inFlight = running && turn.isObject() && failure.isEmpty();
    return new ChatSnapshot(
        ids,
        historyVersion,
        running || restarting,
        inFlight ? inflight(snapshot, earlyDeltas) : null,
        Json.text(snapshot.path("queued"), "user"),
        failure,
        requests,
        null,
        TurnEventParser.usageIn(snapshot.path("info")));
  }

  private static ChatSnapshot.Inflight inflight(JsonNode snapshot, List<String> earlyDeltas) {
    JsonNode turn = snapshot.path("inflight");
    String prompt = Json.text(turn, "user");
    JsonNode startedAt = snapshot.path("turn_started_at");
    return new ChatSnapshot.Inflight(
        InsertedTextParser.isTyped(prompt, Json.text(turn, "display_kind")) ? prompt : "",
        extend(Json.text(turn, "assistant"), earlyDeltas),
        startedAt.isNumber()
            ? Optional.of(PythonTime.ofSeconds(startedAt.asDouble()))
            : Optional.empty(),
        "");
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
