/**
 * Holds what all network code shares: addresses, name look-ups and connection failures. The values
 * are immutable, and a look-up blocks its caller.
 */
@NullMarked
package wakeline.net;

import org.jspecify.annotations.NullMarked;
