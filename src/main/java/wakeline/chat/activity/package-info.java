/**
 * Watches the turns of other clients and of jobs, without attaching to their chats. It lives on the
 * core loop.
 */
@NullMarked
package wakeline.chat.activity;

import org.jspecify.annotations.NullMarked;
