/**
 * Finds the runs of scheduled jobs that never happened. {@link wakeline.health.cron.CronChecker}
 * blocks a background thread, and the rest is pure.
 */
@NullMarked
package wakeline.health.cron;

import org.jspecify.annotations.NullMarked;
