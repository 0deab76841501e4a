/**
 * A connection's chats, with their drafts and actions. {@link wakeline.chat.ChatService} is the
 * entry point, and the core loop owns all state behind it. No wire format is known here.
 */
@NullMarked
package wakeline.chat;

import org.jspecify.annotations.NullMarked;
