/**
 * The link to a gateway: {@link wakeline.link.JsonRpcGatewayClient}, the pure state machine that it
 * drives, and the sockets and HTTP beneath it. The client lives on the core loop; sockets and HTTP
 * run on their own threads and only post to it.
 */
@NullMarked
package wakeline.link;

import org.jspecify.annotations.NullMarked;
