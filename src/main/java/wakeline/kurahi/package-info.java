/**
 * Kurahi as a {@link wakeline.gateway.GatewayProduct}. This package assembles its subpackages, and
 * none of them depends on it. Any thread may call, and a call to the gateway blocks.
 */
@NullMarked
package wakeline.kurahi;

import org.jspecify.annotations.NullMarked;
