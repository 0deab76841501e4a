/**
 * Chats, their transcripts and the outbox, with no wire format and no JavaFX. {@link
 * wakeline.chat.ChatService} is the way in; all state behind it belongs to the core loop.
 */
@NullMarked
package wakeline.chat;

import org.jspecify.annotations.NullMarked;
