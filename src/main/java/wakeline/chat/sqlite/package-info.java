/**
 * Chats, drafts and the outbox in SQLite. Statements run on the database's thread, and results are
 * posted to the core loop.
 */
@NullMarked
package wakeline.chat.sqlite;

import org.jspecify.annotations.NullMarked;
