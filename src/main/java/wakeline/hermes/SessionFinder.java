package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.RemoteChat;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * Subscribes the socket to a chat by whichever of its two ids still works. A chat has no stored row
 * until its first prompt, and no live id after a restart or a reaping.
 */
record SessionFinder(
    JsonRpcGatewayClient link,
    Profile profile,
    ChatIds ids,
    Consumer<JsonNode> found,
    Consumer<RemoteChat.Attachment> failed) {

  void create() {
    link.call("session.create", profile.scope(Json.object()), this::end);
  }

  /** For a socket that is subscribed already. */
  void byLiveId(Runnable notLive) {
    link.call(
        "session.activate",
        Json.session(ids.live()),
        outcome -> {
          if (outcome instanceof CallResult.Rejected<?> no && no.code() == ErrorCodes.NOT_LIVE) {
            notLive.run();
          } else {
            end(outcome);
          }
        });
  }

  void byStoredId() {
    Runnable gone = () -> failed.accept(new RemoteChat.Gone());
    // A first prompt that arrives late can store the chat at any time until its live id dies.
    resume(ids.live().isEmpty() ? gone : () -> byLiveId(() -> resume(gone)));
  }

  private void resume(Runnable notStored) {
    link.call(
        "session.resume",
        profile.scope(Json.session(ids.stored())),
        outcome -> {
          // The same code, with other words, says that a reaping got in the way of this one try.
          boolean unknown =
              outcome instanceof CallResult.Rejected<?> no
                  && no.code() == ErrorCodes.NOT_STORED
                  && !no.message().contains("no longer live");
          if (unknown) {
            notStored.run();
          } else {
            end(outcome);
          }
        });
  }

  private void end(CallResult<JsonNode> outcome) {
    report(outcome, found, failed);
  }

  /** Sorts the answer to a call that should have given a snapshot, in any dialect. */
  static void report(
      CallResult<JsonNode> outcome,
      Consumer<JsonNode> found,
      Consumer<RemoteChat.Attachment> failed) {
    switch (outcome) {
      case CallResult.Ok(JsonNode result) when !Json.text(result, "session_id").isEmpty() ->
          found.accept(result);
      case CallResult.Ok<?> _ ->
          failed.accept(new RemoteChat.Postponed("The gateway's answer names no chat."));
      case CallResult.Rejected<?> no -> {
        String reason = "The gateway cannot open this chat: " + no.message();
        failed.accept(
            no.code() == ErrorCodes.TOO_LARGE
                ? new RemoteChat.Impossible(reason)
                : new RemoteChat.Postponed(reason));
      }
      // Asking again would end the next socket too, and every other chat with it.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          failed.accept(new RemoteChat.Impossible(failure.message()));
      // The link's own status says why.
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ ->
          failed.accept(new RemoteChat.Postponed(""));
    }
  }
}
