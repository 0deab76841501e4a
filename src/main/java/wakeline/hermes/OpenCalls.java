package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.net.ConnectFailureException;

/**
 * Finds the tool calls of a chat's last turn in its stored rows. On a gateway that cannot list its
 * open approvals, a call with no result yet is the only trace of one.
 */
@FunctionalInterface
public interface OpenCalls {

  /** A call; {@code subject} is its command or its question, if it has one. */
  record Call(String id, String tool, String subject) {}

  /** A call that has ended, with what the tool answered. */
  record Result(String id, String tool, String content) {}

  /** The last turn's calls, in order. */
  record Found(List<Call> open, List<Result> finished) {}

  /** Reports on the loop; empty if the gateway could not be asked. */
  void find(String storedId, Consumer<Optional<Found>> done);

  /** Reads them from the stored rows, which Hermes writes as the turn goes. */
  static OpenCalls overRest(HermesRest rest, Executor background, Executor loop) {
    return (storedId, done) ->
        background.execute(
            () -> {
              Optional<Found> calls = fetch(rest, storedId);
              loop.execute(() -> done.accept(calls));
            });
  }

  private static Optional<Found> fetch(HermesRest rest, String storedId) {
    JsonNode rows;
    try {
      rows = rest.get("/api/sessions/" + URLEncoder.encode(storedId, UTF_8) + "/messages");
    } catch (ConnectFailureException e) {
      return Optional.empty();
    }
    Map<String, Call> open = new LinkedHashMap<>();
    List<Result> finished = new ArrayList<>();
    for (JsonNode row : rows.path("messages")) {
      String role = Json.text(row, "role");
      if (role.equals("tool")) {
        Call call = open.remove(Json.text(row, "tool_call_id"));
        if (call != null) {
          finished.add(new Result(call.id(), call.tool(), Json.text(row, "content")));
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
        open.put(id, new Call(id, Json.text(function, "name"), subject));
      }
    }
    return Optional.of(new Found(List.copyOf(open.values()), List.copyOf(finished)));
  }
}
