package wakeline.chat.view;

import wakeline.chat.model.Request;

/**
 * A request as the user sees it.
 *
 * @param note what became of it, or why the last answer did not go; may be empty
 */
public record RequestCard(Request request, State state, String note) {

  public enum State {
    OPEN,
    ANSWERING,
    /** The gateway confirmed the answer. */
    ANSWERED,
    /** It ended with no answer from here. */
    EXPIRED
  }

  public boolean waits() {
    return state == State.OPEN || state == State.ANSWERING;
  }
}
