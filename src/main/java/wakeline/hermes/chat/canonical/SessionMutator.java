package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/**
 * Changes one canonical chat by {@code session.mutate}. Each change names the revision that it
 * applies to, so Hermes refuses one that another client or a turn has overtaken.
 */
record SessionMutator(ChatSocket socket, String sessionId) {

  /** Reads the chat's revision first, since any client and any turn may have raised it. */
  void apply(String operation, ObjectNode payload, Consumer<CallResult<JsonNode>> callback) {
    socket.call(
        "session.resume",
        params().put("omit_messages", true),
        CallResults.chain(callback, snapshot -> applyTo(snapshot, operation, payload, callback)));
  }

  void applyTo(
      JsonNode snapshot,
      String operation,
      ObjectNode payload,
      Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params =
        params()
            .put("request_id", UUID.randomUUID().toString())
            .put("expected_revision", snapshot.path("revision").asLong())
            .put("operation", operation)
            .set("payload", payload);
    if (!List.of("rename", "sidebar", "archive").contains(operation)) {
      params.put("expected_generation", snapshot.path("execution_generation").asLong());
    }
    socket.call("session.mutate", params, callback);
  }

  private ObjectNode params() {
    return socket.withProfile(HermesProtocol.session(sessionId));
  }
}
