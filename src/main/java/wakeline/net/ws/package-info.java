/**
 * Dials WebSockets. Any thread may dial without blocking, and each socket calls its listener on a
 * background thread.
 */
@NullMarked
package wakeline.net.ws;

import org.jspecify.annotations.NullMarked;
