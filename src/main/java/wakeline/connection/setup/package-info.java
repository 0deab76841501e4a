/**
 * Turns what the user has typed into a saved connection: it signs in, tests and stores the secrets.
 * Every call blocks, so none runs on the core loop or the FX thread.
 */
@NullMarked
package wakeline.connection.setup;

import org.jspecify.annotations.NullMarked;
