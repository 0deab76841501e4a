/**
 * Finds, reads and restarts a gateway's systemd or launchd service. It knows no product and nothing
 * else of {@code health}. Whatever runs a command blocks, and the rest is immutable.
 */
@NullMarked
package wakeline.health.supervisor;

import org.jspecify.annotations.NullMarked;
