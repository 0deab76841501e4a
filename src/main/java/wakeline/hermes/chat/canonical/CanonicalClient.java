package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.SnapshotParser;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Lists and opens chats on the canonical listener, and knows what it supports. Its builds differ,
 * and each refuses a parameter that it does not know. {@code runtime.describe} names some
 * parameters; the lack of any other shows only when a call is refused.
 */
public final class CanonicalClient {
  private final ChatSocket socket;
  private Consumer<String> refusalListener = _ -> {};
  private JsonNode description = MissingNode.getInstance();

  public CanonicalClient(ChatSocket socket) {
    this.socket = socket;
  }

  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new CanonicalChat(this, socket, events);
  }

  /** Makes two calls, because the stored scope leaves out the chats that are live. */
  public void list(Consumer<CallResult<List<ListedChat>>> callback) {
    ObjectNode params = socket.scope(Json.object().put("limit", ChatSocket.MAX_LISTED_CHATS));
    Consumer<JsonNode> listStored =
        live ->
            callRequired(
                "session.list",
                params.deepCopy().put("scope", "stored"),
                result -> callback.accept(result.map(stored -> merge(live, stored))));
    callRequired("session.list", params, CallResults.chain(callback, listStored));
  }

  /**
   * Leaves out the chats that have had no prompt, because Hermes stores a chat as it creates it.
   */
  private static List<ListedChat> merge(JsonNode live, JsonNode stored) {
    Set<String> listed = new HashSet<>();
    return SnapshotParser.listing(
        Stream.of(live, stored)
            .flatMap(part -> part.path("sessions").valueStream())
            .filter(
                row -> row.path("message_count").asInt() > 0 || row.path("running").booleanValue())
            .filter(row -> listed.add(Json.text(row, "id"))));
  }

  public void onRefusedCall(Consumer<String> listener) {
    refusalListener = listener;
  }

  public void onDisconnected() {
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
        Json.object(),
        reply -> lists(reply.path("capabilities"), "durable-admission-v1"),
        CallResults.chain(
            onFailure,
            reply -> {
              description = reply;
              action.run();
            }));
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

  /** Makes a call that chats cannot do without, and reports a listener that does not support it. */
  void callRequired(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    callRequired(method, params, _ -> true, callback);
  }

  /** Also counts the call as unsupported if its reply is not {@code usable}. */
  void callRequired(
      String method,
      JsonNode params,
      Predicate<JsonNode> usable,
      Consumer<CallResult<JsonNode>> callback) {
    socket.call(
        method,
        params,
        result -> {
          boolean unusable = result instanceof CallResult.Ok(JsonNode reply) && !usable.test(reply);
          if (!unusable && !isUnsupported(method, result)) {
            callback.accept(result);
            return;
          }
          String message =
              "This Hermes does not serve %s as Wakeline needs it. Update both, or run hermes dashboard on the gateway's machine."
                  .formatted(method);
          callback.accept(
              unusable
                  ? new CallResult.Failed<>(message)
                  : new CallResult.Rejected<>(ErrorCodes.UNKNOWN_METHOD, message));
          refusalListener.accept(method);
        });
  }

  /** A prompt can be invalid by its own content, so there only a named parameter counts. */
  private static boolean isUnsupported(String method, CallResult<JsonNode> result) {
    return result instanceof CallResult.Rejected<?> rejected
        && (rejected.code() == ErrorCodes.UNKNOWN_METHOD
            || ErrorReasons.namesParameters(rejected)
            || (ErrorReasons.reason(rejected).equals(ErrorReasons.INVALID)
                && !method.equals("prompt.submit")));
  }

  private static boolean lists(JsonNode names, String name) {
    return names.valueStream().anyMatch(it -> it.asText().equals(name));
  }
}
