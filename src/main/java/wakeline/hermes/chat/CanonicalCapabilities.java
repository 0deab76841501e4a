package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesJson;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * What the canonical listener behind the present socket offers. Its builds differ, and each refuses
 * a parameter that it does not know. Some parameters are named by {@code runtime.describe}; the
 * lack of any other shows only when a call is turned down.
 */
final class CanonicalCapabilities {
  private final JsonRpcGatewayClient link;
  private Consumer<String> refusalListener = _ -> {};
  private JsonNode description = MissingNode.getInstance();

  CanonicalCapabilities(JsonRpcGatewayClient link) {
    this.link = link;
  }

  void onRefusedCall(Consumer<String> listener) {
    refusalListener = listener;
  }

  void socketEnded() {
    description = MissingNode.getInstance();
  }

  /** Runs the action once this socket's listener is known to take each submission id only once. */
  void whenDescribed(Runnable action, Consumer<CallResult<JsonNode>> onFailure) {
    if (!description.isMissingNode()) {
      action.run();
      return;
    }
    callRequired(
        "runtime.describe",
        HermesJson.object(),
        reply -> lists(reply.path("capabilities"), "durable-admission-v1"),
        result -> {
          if (result instanceof CallResult.Ok(JsonNode reply)) {
            description = reply;
            action.run();
          } else {
            onFailure.accept(result);
          }
        });
  }

  boolean replaysEvents() {
    return lists(description.path("capabilities"), "event-replay-v1");
  }

  boolean createTakes(String parameter) {
    return lists(description.at("/session_create/parameters"), parameter);
  }

  boolean createTakesSource(String source) {
    return createTakes("source") && lists(description.at("/session_create/sources"), source);
  }

  /** Makes a call that chats cannot do without, and reports a listener that turns it down. */
  void callRequired(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    callRequired(method, params, _ -> true, callback);
  }

  /** The same, where an answer that is not {@code usable} counts as turning the call down. */
  void callRequired(
      String method,
      JsonNode params,
      Predicate<JsonNode> usable,
      Consumer<CallResult<JsonNode>> callback) {
    link.call(
        method,
        params,
        result -> {
          if (result instanceof CallResult.Ok(JsonNode reply)
              ? usable.test(reply)
              : !isUnsupported(method, result)) {
            callback.accept(result);
            return;
          }
          callback.accept(
              new CallResult.Rejected<>(
                  HermesProtocol.UNKNOWN_METHOD,
                  "This Hermes does not serve %s as Wakeline needs it. Update both, or run hermes dashboard on the gateway's machine."
                      .formatted(method)));
          refusalListener.accept(method);
        });
  }

  /** A prompt can be invalid by its own content, so there only a named parameter counts. */
  private static boolean isUnsupported(String method, CallResult<JsonNode> result) {
    return result instanceof CallResult.Rejected<?> rejected
        && (rejected.code() == HermesProtocol.UNKNOWN_METHOD
            || ErrorReasons.namesParameters(rejected)
            || (ErrorReasons.reason(rejected).equals(ErrorReasons.INVALID)
                && !method.equals("prompt.submit")));
  }

  private static boolean lists(JsonNode names, String name) {
    return names.valueStream().anyMatch(it -> it.asText().equals(name));
  }
}
