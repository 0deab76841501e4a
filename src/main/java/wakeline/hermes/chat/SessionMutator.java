package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * Changes one canonical chat by {@code session.mutate}. Each change names the revision that it
 * applies to, so Hermes refuses one that another client or a turn has overtaken.
 *
 * @param chat the parameters that name the chat
 */
record SessionMutator(JsonRpcGatewayClient link, ObjectNode chat) {

  /** Reads the chat's revision first, since any client and any turn may have raised it. */
  void apply(String operation, ObjectNode payload, Consumer<CallResult<JsonNode>> callback) {
    link.call(
        "session.resume",
        chat.deepCopy().put("omit_messages", true),
        result -> {
          if (result instanceof CallResult.Ok(JsonNode snapshot)) {
            applyTo(snapshot, operation, payload, callback);
          } else {
            callback.accept(result);
          }
        });
  }

  void applyTo(
      JsonNode snapshot,
      String operation,
      ObjectNode payload,
      Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params =
        chat.deepCopy()
            .put("request_id", UUID.randomUUID().toString())
            .put("expected_revision", snapshot.path("revision").asLong())
            .put("operation", operation)
            .set("payload", payload);
    if (!operation.equals("rename")) {
      params.put("expected_generation", snapshot.path("execution_generation").asLong());
    }
    link.call("session.mutate", params, callback);
  }
}
