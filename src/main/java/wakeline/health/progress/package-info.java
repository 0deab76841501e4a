/**
 * Whether each running turn is getting anywhere. {@link wakeline.health.progress.TurnMonitor} lives
 * on the core loop; the rest is pure. Nothing here can stop a turn.
 */
@NullMarked
package wakeline.health.progress;

import org.jspecify.annotations.NullMarked;
