/**
 * The copy of the gateway's list of chats, and what keeps it up to date. It lives on the core loop.
 */
@NullMarked
package wakeline.chat.list;

import org.jspecify.annotations.NullMarked;
