/**
 * Scheduled jobs, and the runs of theirs that never happened. {@link
 * wakeline.health.cron.CronChecker} blocks and belongs on a background thread; the rest is pure.
 */
@NullMarked
package wakeline.health.cron;

import org.jspecify.annotations.NullMarked;
