/**
 * Joins the endpoints of a saved connection to their routes and secrets. Any thread may call, and a
 * call that reads the keychain blocks.
 */
@NullMarked
package wakeline.connection.endpoint;

import org.jspecify.annotations.NullMarked;
