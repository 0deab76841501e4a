/**
 * Holds the demo's chats, its JSON-RPC methods and its scripted model. The gateway's loop owns
 * everything here.
 */
@NullMarked
package wakeline.demo.chat;

import org.jspecify.annotations.NullMarked;
