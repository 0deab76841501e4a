/**
 * Remembers saved settings until the process that reads them is seen to start again. The decisions
 * are pure; {@link wakeline.watchdog.pending.PendingRestartTracker} keeps its state on the
 * database's thread.
 */
@NullMarked
package wakeline.watchdog.pending;

import org.jspecify.annotations.NullMarked;
