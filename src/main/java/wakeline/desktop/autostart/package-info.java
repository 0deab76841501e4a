/**
 * Starts the app at login, by each system's own means. Calls block, so they never run on the core
 * loop or the FX thread.
 */
@NullMarked
package wakeline.desktop.autostart;

import org.jspecify.annotations.NullMarked;
