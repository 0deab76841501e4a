package wakeline.hermes.chat;

import java.util.Optional;
import wakeline.chat.model.LostCall;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * Closes a chat's live session once it is idle, so that a call which a cut holds back can do
 * nothing when it arrives. Such a call names the live id, and the chat resumes under a new one.
 */
final class SessionCloser {
  private final JsonRpcGatewayClient link;
  private final Runnable onClosed;
  private String liveId = "";
  private boolean calling;

  SessionCloser(JsonRpcGatewayClient link, Runnable onClosed) {
    this.link = link;
    this.onClosed = onClosed;
  }

  void request(String sessionLiveId) {
    liveId = sessionLiveId;
  }

  /** While true no prompt may be sent, because its session is about to go. */
  boolean isPending() {
    return !liveId.isEmpty();
  }

  /** Only the close is left to do, which is all that a lost prompt needs. */
  Optional<LostCall> lostCall() {
    return isPending() ? Optional.of(LostCall.prompt(liveId)) : Optional.empty();
  }

  /** Takes the next step, given what a snapshot has just said. */
  void review(String currentLiveId, boolean running) {
    if (!currentLiveId.equals(liveId)) {
      liveId = "";
    }
    if (isPending() && !running && !calling) {
      calling = true;
      link.call("session.close", HermesJson.session(liveId), this::onResult);
    }
  }

  private void onResult(CallResult<?> result) {
    calling = false;
    // After a lost answer, the next socket's snapshot brings another try.
    if (result instanceof CallResult.Ok || result instanceof CallResult.Rejected) {
      liveId = "";
      onClosed.run();
    }
  }
}
