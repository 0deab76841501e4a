/**
 * The immutable state that chats publish for the window and the commands. Any thread may read it.
 */
@NullMarked
package wakeline.chat.view;

import org.jspecify.annotations.NullMarked;
