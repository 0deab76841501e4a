/**
 * The Health pane and its pages. The view models and the row records hold no controls. The FX
 * thread owns everything here.
 */
@NullMarked
package wakeline.ui.health;

import org.jspecify.annotations.NullMarked;
