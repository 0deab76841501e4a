package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.link.TroubleException;

/**
 * Finds the tool calls of a running turn that have no result yet. On a gateway that cannot list its
 * open approvals, they are the only trace of one.
 */
@FunctionalInterface
public interface OpenCalls {

  /** A call; {@code subject} is its command or its question, if it has one. */
  record Call(String id, String tool, String subject) {}

  /** Reports on the loop; empty if the gateway could not be asked. */
  void find(String storedId, Consumer<Optional<List<Call>>> done);

  /** Reads them from the stored rows, which Hermes writes as the turn goes. */
  static OpenCalls overRest(HermesRest rest, Executor background, Executor loop) {
    return (storedId, done) ->
        background.execute(
            () -> {
              Optional<List<Call>> calls = fetch(rest, storedId);
              loop.execute(() -> done.accept(calls));
            });
  }

  private static Optional<List<Call>> fetch(HermesRest rest, String storedId) {
    JsonNode rows;
    try {
      rows = rest.get("/api/sessions/" + URLEncoder.encode(storedId, UTF_8) + "/messages");
    } catch (TroubleException e) {
      return Optional.empty();
    }
    Map<String, Call> open = new LinkedHashMap<>();
    for (JsonNode row : rows.path("messages")) {
      if (Json.text(row, "role").equals("tool")) {
        open.remove(Json.text(row, "tool_call_id"));
      } else {
        open.clear();
      }
      for (JsonNode call : row.path("tool_calls")) {
        JsonNode function = call.path("function");
        String subject =
            Json.text(Json.parse(Json.text(function, "arguments")), "command", "question");
        String id = Json.text(call, "id");
        open.put(id, new Call(id, Json.text(function, "name"), subject));
      }
    }
    return Optional.of(List.copyOf(open.values()));
  }
}
