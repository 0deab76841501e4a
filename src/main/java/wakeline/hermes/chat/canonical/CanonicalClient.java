package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.RemoteActivity;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Opens chats on the canonical listener, and knows what it supports. Its builds differ, and each
 * refuses a parameter that it does not know. {@code runtime.describe} names some parameters; the
 * lack of any other shows only when a call is refused.
 */
public final class CanonicalClient {
  /** These stand for taking each submission id only once, and for paging a history. */
  private static final List<String> REQUIRED_CAPABILITIES =
      List.of("durable-admission-v1", "session-transcript-v1");

  private final ChatSocket socket;
  private final RestReader reader;
  private Consumer<String> refusalListener = _ -> {};
  private JsonNode description = MissingNode.getInstance();

  public CanonicalClient(ChatSocket socket, RestReader reader) {
    this.socket = socket;
    this.reader = reader;
  }

  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new CanonicalChat(this, socket, events);
  }

  public ChatDirectory directory() {
    return new CanonicalDirectory(this, socket, reader);
  }

  public RemoteActivity activity() {
    return new CanonicalActivity(socket, reader);
  }

  public void onRefusedCall(Consumer<String> listener) {
    refusalListener = listener;
  }

  public void onDisconnected() {
    description = MissingNode.getInstance();
  }

  /** Runs the action once this socket's listener is known to have what chats need. */
  void whenDescribed(Runnable action, Consumer<CallResult<JsonNode>> onFailure) {
    if (!description.isMissingNode()) {
      action.run();
      return;
    }
    callRequired(
        "runtime.describe",
        Json.object(),
        reply ->
            REQUIRED_CAPABILITIES.stream().allMatch(it -> lists(reply.path("capabilities"), it)),
        CallResults.chain(
            onFailure,
            reply -> {
              description = reply;
              action.run();
            }));
  }

  boolean replaysEvents() {
    return offers("event-replay-v1");
  }

  boolean offers(String capability) {
    return lists(description.path("capabilities"), capability);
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
