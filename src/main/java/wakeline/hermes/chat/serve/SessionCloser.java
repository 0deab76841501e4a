package wakeline.hermes.chat.serve;

import java.util.Optional;
import wakeline.chat.model.LostCall;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;

/**
 * Closes a chat's live session once it is idle, so that a call which was delayed by a cut has no
 * effect when it arrives. Such a call names the live id, and the chat resumes under a new one.
 */
final class SessionCloser {
  private final ChatSocket socket;
  private final Runnable onClosed;
  private String liveId = "";
  private boolean calling;

  SessionCloser(ChatSocket socket, Runnable onClosed) {
    this.socket = socket;
    this.onClosed = onClosed;
  }

  void request(String sessionLiveId) {
    liveId = sessionLiveId;
  }

  /** No prompt may be sent while this is true, because the session is about to be closed. */
  boolean isPending() {
    return !liveId.isEmpty();
  }

  /** Reports a pending close as a lost prompt, because closing is all that such a prompt needs. */
  Optional<LostCall> lostCall() {
    return isPending() ? Optional.of(LostCall.prompt(liveId)) : Optional.empty();
  }

  /** Closes the session if the latest snapshot shows it idle. */
  void review(String currentLiveId, boolean running) {
    if (!currentLiveId.equals(liveId)) {
      liveId = "";
    }
    if (isPending() && !running && !calling) {
      calling = true;
      socket.call("session.close", HermesProtocol.session(liveId), this::onResult);
    }
  }

  private void onResult(CallResult<?> result) {
    calling = false;
    // If the reply is lost, the next socket's snapshot causes another try.
    if (result instanceof CallResult.Ok || result instanceof CallResult.Rejected) {
      liveId = "";
      onClosed.run();
    }
  }
}
