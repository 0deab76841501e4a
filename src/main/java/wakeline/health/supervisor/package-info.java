/**
 * The service manager above a gateway: systemd or launchd. It knows no product and nothing else of
 * {@code health}. {@link wakeline.health.supervisor.ServiceManager} blocks; the rest are values.
 */
@NullMarked
package wakeline.health.supervisor;

import org.jspecify.annotations.NullMarked;
