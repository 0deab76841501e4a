package wakeline.health.cron;

import java.io.IOException;
import java.util.List;

@FunctionalInterface
public interface CronSource {

  /** Blocks, and fails with a message for the user. */
  List<CronJob> jobs() throws IOException;
}
