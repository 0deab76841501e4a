/**
 * The views of the guard, the supervision check-up and the restart, which other panes embed. The FX
 * thread owns everything here.
 */
@NullMarked
package wakeline.ui.guard;

import org.jspecify.annotations.NullMarked;
