/**
 * What every pane shares: the bridge from the core, the theme and a few widgets. FX thread only.
 */
@NullMarked
package wakeline.ui.kit;

import org.jspecify.annotations.NullMarked;
