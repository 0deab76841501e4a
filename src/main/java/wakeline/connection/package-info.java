/**
 * Assembles a saved connection into its link, chats, health and settings, for any product. Any
 * thread may call; the assembled services run on the core loop.
 */
@NullMarked
package wakeline.connection;

import org.jspecify.annotations.NullMarked;
