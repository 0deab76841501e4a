/**
 * The values that describe chats, turns and messages. They are immutable, so any thread may hold
 * them.
 */
@NullMarked
package wakeline.chat.model;

import org.jspecify.annotations.NullMarked;
