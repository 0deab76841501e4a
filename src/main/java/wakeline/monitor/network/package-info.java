/**
 * Tells one local network from another, so that plain http goes only where the user has allowed it.
 * Calls block, so they never run on the core loop or the FX thread.
 */
@NullMarked
package wakeline.monitor.network;

import org.jspecify.annotations.NullMarked;
