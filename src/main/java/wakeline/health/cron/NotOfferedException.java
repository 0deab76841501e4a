package wakeline.health.cron;

import java.io.IOException;

/** The server works, and has no list of jobs to give. That is not blindness. */
public final class NotOfferedException extends IOException {
  public NotOfferedException() {
    super("This server does not offer a list of them.");
  }
}
