/**
 * Runs commands on the gateway's machine, which is this one or one reached through the system's
 * {@code ssh}. Calls block, so they never run on the core loop or the FX thread.
 */
@NullMarked
package wakeline.host;

import org.jspecify.annotations.NullMarked;
