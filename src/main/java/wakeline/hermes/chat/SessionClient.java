package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/** Calls on one chat, in either dialect. They are never sent unless the chat is attached. */
interface SessionClient {
  /** New parameters that name the chat. */
  ObjectNode params();

  void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback);

  /** A call whose answer is read, and whose refusal is for the user's eyes. */
  default <T> void ask(
      String method,
      JsonNode params,
      Function<JsonNode, T> reader,
      Consumer<CallResult<T>> callback) {
    call(method, params, result -> callback.accept(explain(result).map(reader)));
  }

  static CallResult<JsonNode> explain(CallResult<JsonNode> result) {
    if (!(result instanceof CallResult.Rejected<?> rejected)) {
      return result;
    }
    String message =
        switch (rejected.code() == HermesProtocol.UNKNOWN_METHOD
            ? ErrorReasons.UNSUPPORTED
            : ErrorReasons.reason(rejected)) {
          case ErrorReasons.UNSUPPORTED -> "This gateway does not offer that.";
          case ErrorReasons.DRAINING -> "The gateway is restarting. Try again when it is back.";
          case ErrorReasons.BUSY -> "The chat is busy. Try again when its turn is over.";
          case ErrorReasons.STALE, ErrorReasons.REVISION_CONFLICT ->
              "The chat has just changed. Try again.";
          default -> "Hermes says: " + rejected.message();
        };
    return new CallResult.Rejected<>(rejected.code(), message);
  }
}
