package wakeline.hermes.chat.serve;

import static wakeline.hermes.chat.common.CallResults.hasCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.model.ChatIds;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Subscribes the socket to a chat by whichever of its two ids still works. A chat has no stored row
 * until its first prompt, and no live id after a restart or after Hermes has reaped its session.
 *
 * @param onResult gets the result of the call that ends the search
 */
record SessionFinder(
    ChatSession session, ChatIds ids, Consumer<CallResult<JsonNode>> onResult, Runnable onGone) {

  void find() {
    if (!ids.exists()) {
      session.socket().call("session.create", opening(Json.object()), onResult);
    } else if (session.isAttached()) {
      activate(
          () -> {
            session.detach();
            findByStoredId();
          });
    } else {
      findByStoredId();
    }
  }

  private void findByStoredId() {
    // A first prompt that arrives late can store the chat at any time until its live id ends.
    resume(ids.live().isEmpty() ? onGone : () -> activate(() -> resume(onGone)));
  }

  private void activate(Runnable onNotLive) {
    call(
        "session.activate",
        withoutHistory(ids.live()),
        it -> hasCode(it, ErrorCodes.NOT_LIVE),
        onNotLive);
  }

  private void resume(Runnable onNotStored) {
    ObjectNode params = opening(withoutHistory(ids.stored()));
    call("session.resume", params, SessionFinder::isNotStored, onNotStored);
  }

  /** A chat that is loaded again takes its source from the call, and not from its record. */
  private ObjectNode opening(ObjectNode params) {
    return session
        .socket()
        .withProfile(session.socket().showsMedia() ? params.put("source", "desktop") : params);
  }

  /** Hermes 0.19 ignores this parameter, and sends the history all the same. */
  private static ObjectNode withoutHistory(String id) {
    return HermesProtocol.session(id).put("omit_messages", true);
  }

  /** With "no longer live", the same code means that the session was reaped during this call. */
  private static boolean isNotStored(CallResult<JsonNode> result) {
    return result instanceof CallResult.Rejected<?> rejected
        && rejected.code() == ErrorCodes.NOT_STORED
        && !rejected.message().contains("no longer live");
  }

  private void call(
      String method,
      JsonNode params,
      Predicate<CallResult<JsonNode>> isUnknown,
      Runnable onUnknown) {
    Consumer<CallResult<JsonNode>> callback =
        result -> {
          if (isUnknown.test(result)) {
            onUnknown.run();
          } else {
            onResult.accept(result);
          }
        };
    session.socket().call(method, params, callback);
  }
}
