/** The pane that lists what needs the user on all gateways. The FX thread owns everything here. */
@NullMarked
package wakeline.ui.inbox;

import org.jspecify.annotations.NullMarked;
