/**
 * What Wakeline needs from a gateway product, and the addresses at which a gateway is reached. Any
 * thread may call.
 */
@NullMarked
package wakeline.gateway;

import org.jspecify.annotations.NullMarked;
