/**
 * The state of every gateway at a glance, and the bar that switches between them. The FX thread
 * owns everything here.
 */
@NullMarked
package wakeline.ui.gateways;

import org.jspecify.annotations.NullMarked;
