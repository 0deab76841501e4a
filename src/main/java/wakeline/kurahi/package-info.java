/**
 * Kurahi's wire formats and files: the handshake, the watchdog plugin's settings and the evidence
 * of health. Calls block, and belong on a background thread, unless a class says otherwise.
 */
@NullMarked
package wakeline.kurahi;

import org.jspecify.annotations.NullMarked;
