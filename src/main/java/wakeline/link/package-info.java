/**
 * Keeps a gateway connected. {@link wakeline.link.JsonRpcGatewayClient} drives a pure state machine
 * and belongs to the core loop. The sockets of {@code wakeline.net.ws} run on background threads
 * and only post to that loop.
 */
@NullMarked
package wakeline.link;

import org.jspecify.annotations.NullMarked;
