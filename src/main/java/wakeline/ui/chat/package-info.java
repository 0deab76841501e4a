/**
 * The Chat pane, which arranges the chat list, the transcript, the requests and the composer from
 * its subpackages. The FX thread owns everything here.
 */
@NullMarked
package wakeline.ui.chat;

import org.jspecify.annotations.NullMarked;
