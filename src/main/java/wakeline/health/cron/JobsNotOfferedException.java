package wakeline.health.cron;

import wakeline.io.UserFacingException;

/** The server works, and has no list of jobs to give. That is not blindness. */
public final class JobsNotOfferedException extends UserFacingException {
  public JobsNotOfferedException() {
    super("This server does not offer a list of them.");
  }
}
