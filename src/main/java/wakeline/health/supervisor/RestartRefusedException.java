package wakeline.health.supervisor;

import wakeline.io.UserFacingException;

/** A restart that surely did not happen, unlike one whose answer was lost. */
public final class RestartRefusedException extends UserFacingException {
  private static final long serialVersionUID = 1;

  public RestartRefusedException(String message) {
    super(message);
  }
}
