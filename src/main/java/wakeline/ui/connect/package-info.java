/** The first screen and the Connections pane. FX thread only. */
@NullMarked
package wakeline.ui.connect;

import org.jspecify.annotations.NullMarked;
