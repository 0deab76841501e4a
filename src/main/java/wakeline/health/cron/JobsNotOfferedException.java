package wakeline.health.cron;

import wakeline.io.UserFacingException;

/** The server works, but has no list of jobs. This does not make the scheduler's status blind. */
public final class JobsNotOfferedException extends UserFacingException {
  public JobsNotOfferedException() {
    super("This chat server does not list its jobs.");
  }
}
