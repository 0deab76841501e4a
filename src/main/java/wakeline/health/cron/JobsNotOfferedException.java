package wakeline.health.cron;

import wakeline.io.UserFacingException;

/** The server works, but has no list of jobs. This does not make the scheduler's status blind. */
public final class JobsNotOfferedException extends UserFacingException {
  public JobsNotOfferedException() {
    super("This server does not offer a list of them.");
  }
}
