package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.hermes.rest.HermesRest;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * Finds the tool calls of a chat's last turn in its stored rows. On a gateway that cannot list its
 * open approvals, a call with no result yet is the only trace of one.
 */
@FunctionalInterface
public interface ToolCallFinder {

  /** The {@code subject} is the call's command or question, if it has one. */
  record OpenCall(String id, String tool, String subject) {}

  record FinishedCall(String id, String tool, String content) {}

  /** Holds the last turn's calls, in order. */
  record TurnCalls(List<OpenCall> open, List<FinishedCall> finished) {}

  /** Reports on the loop. The result is empty if the gateway could not be asked. */
  void find(String storedId, Consumer<Optional<TurnCalls>> callback);

  /** Reads the calls from the stored rows, which Hermes writes as the turn goes. */
  static ToolCallFinder overRest(HermesRest rest, Executor background, Executor loop) {
    return (storedId, callback) ->
        background.execute(
            () -> {
              Optional<TurnCalls> calls = fetch(rest, storedId);
              loop.execute(() -> callback.accept(calls));
            });
  }

  private static Optional<TurnCalls> fetch(HermesRest rest, String storedId) {
    JsonNode rows;
    try {
      rows = rest.get("/api/sessions/" + HermesRest.encode(storedId) + "/messages");
    } catch (ConnectFailureException e) {
      return Optional.empty();
    }
    Map<String, OpenCall> open = new LinkedHashMap<>();
    List<FinishedCall> finished = new ArrayList<>();
    for (JsonNode row : rows.path("messages")) {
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
    return Optional.of(new TurnCalls(List.copyOf(open.values()), List.copyOf(finished)));
  }
}
