package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import wakeline.link.CallResult;

/** Makes calls on one chat, in any dialect. They are never sent unless the chat is attached. */
public interface SessionClient {
  /** Returns new parameters that name the chat. */
  ObjectNode params();

  void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback);

  /** Makes the read-only call that precedes a change. If its reply is lost, nothing has changed. */
  default <T> void lookUp(
      String method, JsonNode params, Consumer<CallResult<T>> onFailure, Consumer<JsonNode> next) {
    call(
        method,
        params,
        result ->
            CallResults.chain(onFailure, next)
                .accept(
                    result instanceof CallResult.MayHaveArrived
                        ? new CallResult.NeverSent<>()
                        : CallResults.explain(result)));
  }
}
