/**
 * What the guard does on a machine: it tries ports, reads leases and claims restarts. This one is
 * asked directly, and one behind SSH through its shell. Every call blocks.
 */
@NullMarked
package wakeline.health.guard.machine;

import org.jspecify.annotations.NullMarked;
