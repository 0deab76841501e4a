/**
 * Tracks whether each running turn makes progress. {@link wakeline.health.progress.TurnMonitor}
 * lives on the core loop, and the rest is pure. Nothing here can stop a turn.
 */
@NullMarked
package wakeline.health.progress;

import org.jspecify.annotations.NullMarked;
