/** The list of chats, and the search that takes its place. The FX thread owns everything here. */
@NullMarked
package wakeline.ui.chat.list;

import org.jspecify.annotations.NullMarked;
