/**
 * The Watchdog pane and its view models. The FX thread owns everything here, and reads and saves
 * run in the background.
 */
@NullMarked
package wakeline.ui.watchdog;

import org.jspecify.annotations.NullMarked;
