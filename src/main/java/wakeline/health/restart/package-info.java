/**
 * Restarts a gateway. {@link wakeline.health.restart.ManualRestart} lives on the core loop, and
 * whatever asks a supervisor or a gateway blocks a background thread.
 */
@NullMarked
package wakeline.health.restart;

import org.jspecify.annotations.NullMarked;
