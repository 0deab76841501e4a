package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.link.Outcome;

/** Calls on one chat, in either dialect. They are never sent unless the chat is attached. */
interface SessionCalls {
  /** New parameters that name the chat. */
  ObjectNode params();

  void call(String method, JsonNode params, Consumer<Outcome<JsonNode>> done);

  /** A call whose answer is read, and whose refusal is for the user's eyes. */
  default <T> void ask(
      String method, JsonNode params, Function<JsonNode, T> reader, Consumer<Outcome<T>> done) {
    call(method, params, outcome -> done.accept(inWords(outcome).map(reader)));
  }

  static Outcome<JsonNode> inWords(Outcome<JsonNode> outcome) {
    if (!(outcome instanceof Outcome.Rejected<?> no)) {
      return outcome;
    }
    boolean unknown =
        no.code() == HermesProtocol.UNKNOWN_METHOD
            || Refusals.reason(no).equals(Refusals.UNSUPPORTED);
    return new Outcome.Rejected<>(
        no.code(), unknown ? "This gateway does not offer that." : "Hermes says: " + no.message());
  }
}
