/**
 * Reaches a gateway: a route is opened, and TCP connections are made along it. Calls block, so they
 * never run on the core loop or the FX thread.
 */
@NullMarked
package wakeline.net.route;

import org.jspecify.annotations.NullMarked;
