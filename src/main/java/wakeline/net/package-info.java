/**
 * Addresses, name look-ups and the failures of a connection, which every part of the network code
 * shares. The values are immutable, and a look-up blocks its caller.
 */
@NullMarked
package wakeline.net;

import org.jspecify.annotations.NullMarked;
