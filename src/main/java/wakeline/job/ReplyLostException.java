package wakeline.job;

import wakeline.io.UserFacingException;

/** A change was sent, and nothing shows whether the gateway has made it. */
public final class ReplyLostException extends UserFacingException {
  public ReplyLostException(String message) {
    super(message);
  }
}
