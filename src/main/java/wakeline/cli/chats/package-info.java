/** The {@code wakeline chats} command. */
@NullMarked
package wakeline.cli.chats;

import org.jspecify.annotations.NullMarked;
