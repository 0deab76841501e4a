/**
 * The main window and what surrounds its content: the menus, its placement and appearance, and the
 * side windows. The FX thread owns everything here.
 */
@NullMarked
package wakeline.ui.window;

import org.jspecify.annotations.NullMarked;
