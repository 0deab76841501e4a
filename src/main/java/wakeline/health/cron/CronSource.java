package wakeline.health.cron;

import java.io.IOException;
import java.util.List;

/** Where a gateway's jobs are read from. */
@FunctionalInterface
public interface CronSource {

  /** Blocks, and fails with a sentence for the user. */
  List<CronJob> jobs() throws IOException;
}
