/** Restart, the guard and the supervision check-up, for panes to embed. All on the FX thread. */
@NullMarked
package wakeline.ui.guard;

import org.jspecify.annotations.NullMarked;
