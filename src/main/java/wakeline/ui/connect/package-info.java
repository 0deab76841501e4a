/**
 * The welcome screen and the Connections pane. The FX thread owns everything here, and tests and
 * sign-ins run in the background.
 */
@NullMarked
package wakeline.ui.connect;

import org.jspecify.annotations.NullMarked;
