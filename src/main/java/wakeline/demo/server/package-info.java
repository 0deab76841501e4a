/** Serves the demo's port. Socket threads only carry bytes to and from the gateway's loop. */
@NullMarked
package wakeline.demo.server;

import org.jspecify.annotations.NullMarked;
