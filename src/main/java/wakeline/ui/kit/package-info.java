/**
 * What every pane shares: the bridge from the core, the theme, and the factories for controls,
 * layouts and forms. The FX thread owns everything here, but any thread may post to an {@link
 * wakeline.ui.kit.FxBridge}.
 */
@NullMarked
package wakeline.ui.kit;

import org.jspecify.annotations.NullMarked;
