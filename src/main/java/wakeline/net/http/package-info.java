/**
 * Sends HTTP requests along an open route, and keeps their connections for reuse. Calls block, so
 * they never run on the core loop or the FX thread.
 */
@NullMarked
package wakeline.net.http;

import org.jspecify.annotations.NullMarked;
