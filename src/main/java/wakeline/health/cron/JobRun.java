package wakeline.health.cron;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One recorded run of a job, whether it worked or failed.
 *
 * @param end null while it is going
 */
public record JobRun(Instant start, @Nullable Instant end) {}
