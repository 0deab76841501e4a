/** The Health pane. Its view models hold no controls. Everything here runs on the FX thread. */
@NullMarked
package wakeline.ui.health;

import org.jspecify.annotations.NullMarked;
