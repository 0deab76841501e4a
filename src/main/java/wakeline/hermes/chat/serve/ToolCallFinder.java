package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.hermes.chat.history.HistoryReader;
import wakeline.io.Json;

/**
 * Finds the newest tool calls of a chat's last turn in its stored rows, which Hermes writes as the
 * turn goes. On a gateway that cannot list its open approvals, a call with no result yet is the
 * only trace of one.
 */
public final class ToolCallFinder {
  private static final int MAX_MESSAGES = 24;

  /** The {@code subject} is the call's command or question, if it has one. */
  public record OpenCall(String id, String tool, String subject) {}

  public record FinishedCall(String id, String tool, String content) {}

  /** Holds the calls in order. */
  public record TurnCalls(List<OpenCall> open, List<FinishedCall> finished) {}

  private final HistoryReader history;

  ToolCallFinder(HistoryReader history) {
    this.history = history;
  }

  /** The result is empty if the gateway could not be asked. */
  void find(String storedId, Consumer<Optional<TurnCalls>> callback) {
    history.fetchNewest(
        storedId, MAX_MESSAGES, rows -> callback.accept(rows.map(ToolCallFinder::callsIn)));
  }

  private static TurnCalls callsIn(List<JsonNode> rows) {
    Map<String, OpenCall> open = new LinkedHashMap<>();
    List<FinishedCall> finished = new ArrayList<>();
    for (JsonNode row : rows) {
      String role = Json.text(row, "role");
      if (role.equals("tool")) {
        OpenCall call = open.remove(Json.text(row, "tool_call_id"));
        if (call != null) {
          finished.add(new FinishedCall(call.id(), call.tool(), Json.text(row, "content")));
        }
      } else {
        open.clear();
      }
      if (role.equals("user")) {
        finished.clear();
      }
      for (JsonNode call : row.path("tool_calls")) {
        JsonNode function = call.path("function");
        String subject =
            Json.text(Json.parse(Json.text(function, "arguments")), "command", "question");
        String id = Json.text(call, "id");
        open.put(id, new OpenCall(id, Json.text(function, "name"), subject));
      }
    }
    return new TurnCalls(List.copyOf(open.values()), List.copyOf(finished));
  }
}
