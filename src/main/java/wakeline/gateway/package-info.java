/**
 * What Wakeline needs from a gateway product, starting at {@link wakeline.gateway.GatewayProduct},
 * and what it gives a product in return: a saved connection with its endpoints and secrets. Any
 * thread may call; a method that blocks says so.
 */
@NullMarked
package wakeline.gateway;

import org.jspecify.annotations.NullMarked;
