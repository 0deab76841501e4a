package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import wakeline.chat.model.ChatIds;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * Subscribes the socket to a chat by whichever of its two ids still works. A chat has no stored row
 * until its first prompt, and no live id after a restart or a reaping.
 */
record SessionFinder(
    JsonRpcGatewayClient link,
    ChatProfile profile,
    ChatIds ids,
    Consumer<JsonNode> onFound,
    Consumer<RemoteChat.AttachResult> onFailure) {

  void create() {
    link.call("session.create", profile.scope(HermesJson.object()), this::end);
  }

  /** For a socket that is subscribed already. */
  void byLiveId(Runnable notLive) {
    link.call(
        "session.activate",
        HermesJson.session(ids.live()),
        result -> {
          if (result instanceof CallResult.Rejected<?> rejected
              && rejected.code() == ErrorCodes.NOT_LIVE) {
            notLive.run();
          } else {
            end(result);
          }
        });
  }

  void byStoredId() {
    Runnable gone = () -> onFailure.accept(new RemoteChat.Gone());
    // A first prompt that arrives late can store the chat at any time until its live id dies.
    resume(ids.live().isEmpty() ? gone : () -> byLiveId(() -> resume(gone)));
  }

  private void resume(Runnable notStored) {
    link.call(
        "session.resume",
        profile.scope(HermesJson.session(ids.stored())),
        result -> {
          // The same code, with other words, says that a reaping got in the way of this one try.
          boolean unknown =
              result instanceof CallResult.Rejected<?> rejected
                  && rejected.code() == ErrorCodes.NOT_STORED
                  && !rejected.message().contains("no longer live");
          if (unknown) {
            notStored.run();
          } else {
            end(result);
          }
        });
  }

  private void end(CallResult<JsonNode> result) {
    report(result, onFound, onFailure);
  }

  /** Sorts the answer to a call that should have given a snapshot, in any dialect. */
  static void report(
      CallResult<JsonNode> result,
      Consumer<JsonNode> onFound,
      Consumer<RemoteChat.AttachResult> onFailure) {
    switch (result) {
      case CallResult.Ok(JsonNode snapshot)
          when !HermesJson.text(snapshot, "session_id").isEmpty() ->
          onFound.accept(snapshot);
      case CallResult.Ok<?> _ ->
          onFailure.accept(new RemoteChat.Postponed("The gateway's answer names no chat."));
      case CallResult.Failed<?> failed ->
          onFailure.accept(new RemoteChat.Postponed(failed.message()));
      case CallResult.Rejected<?> rejected -> {
        String reason = "The gateway cannot open this chat: " + rejected.message();
        onFailure.accept(
            rejected.code() == ErrorCodes.TOO_LARGE
                ? new RemoteChat.Impossible(reason)
                : new RemoteChat.Postponed(reason));
      }
      // Asking again would end the next socket too, and every other chat with it.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          onFailure.accept(new RemoteChat.Impossible(failure.message()));
      // The link's own status says why.
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ ->
          onFailure.accept(new RemoteChat.Postponed(""));
    }
  }
}
