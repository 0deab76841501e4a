/**
 * Decides which certificates a gateway may present. The checks run on the thread that makes the TLS
 * handshake.
 */
@NullMarked
package wakeline.net.tls;

import org.jspecify.annotations.NullMarked;
