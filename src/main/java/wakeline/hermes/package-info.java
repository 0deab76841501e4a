/**
 * Hermes as a {@link wakeline.gateway.GatewayProduct}. This package assembles its subpackages, and
 * none of them depends on it. Any thread may call.
 */
@NullMarked
package wakeline.hermes;

import org.jspecify.annotations.NullMarked;
