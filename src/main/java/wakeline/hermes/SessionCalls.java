package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.link.CallResult;

/** Calls on one chat, in either dialect. They are never sent unless the chat is attached. */
interface SessionCalls {
  /** New parameters that name the chat. */
  ObjectNode params();

  void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> done);

  /** A call whose answer is read, and whose refusal is for the user's eyes. */
  default <T> void ask(
      String method, JsonNode params, Function<JsonNode, T> reader, Consumer<CallResult<T>> done) {
    call(method, params, outcome -> done.accept(inWords(outcome).map(reader)));
  }

  static CallResult<JsonNode> inWords(CallResult<JsonNode> outcome) {
    if (!(outcome instanceof CallResult.Rejected<?> no)) {
      return outcome;
    }
    String words =
        switch (no.code() == HermesProtocol.UNKNOWN_METHOD
            ? Refusals.UNSUPPORTED
            : Refusals.reason(no)) {
          case Refusals.UNSUPPORTED -> "This gateway does not offer that.";
          case Refusals.DRAINING -> "The gateway is restarting. Try again when it is back.";
          case Refusals.BUSY -> "The chat is busy. Try again when its turn is over.";
          case Refusals.STALE, Refusals.OVERTAKEN -> "The chat has just changed. Try again.";
          default -> "Hermes says: " + no.message();
        };
    return new CallResult.Rejected<>(no.code(), words);
  }
}
