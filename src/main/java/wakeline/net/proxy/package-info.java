/**
 * Chooses an HTTP or SOCKS proxy for an address, and connects through it. Calls block, so they
 * never run on the core loop or the FX thread.
 */
@NullMarked
package wakeline.net.proxy;

import org.jspecify.annotations.NullMarked;
