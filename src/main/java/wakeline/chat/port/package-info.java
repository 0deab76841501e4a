/**
 * The interfaces through which chats reach the gateway, the disk and their listener. All calls and
 * callbacks are on the core loop.
 */
@NullMarked
package wakeline.chat.port;

import org.jspecify.annotations.NullMarked;
