/**
 * Restarting a gateway. {@link wakeline.health.restart.ManualRestart} lives on the core loop;
 * whatever asks a supervisor or a gateway blocks, and runs in the background.
 */
@NullMarked
package wakeline.health.restart;

import org.jspecify.annotations.NullMarked;
