package wakeline.health.supervisor;

import wakeline.io.UserFacingException;

/** A restart that certainly did not happen, unlike one whose response was lost. */
public final class RestartRefusedException extends UserFacingException {
  RestartRefusedException(String message) {
    super(message);
  }
}
