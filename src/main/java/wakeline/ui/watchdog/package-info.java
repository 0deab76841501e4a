/** The Watchdog pane and its view model. FX thread only; reads and saves run in the background. */
@NullMarked
package wakeline.ui.watchdog;

import org.jspecify.annotations.NullMarked;
