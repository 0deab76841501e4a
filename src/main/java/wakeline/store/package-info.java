/**
 * Opens, migrates and repairs the SQLite database, and tracks the processes that share it.
 * Transactions run on the database's own thread.
 */
@NullMarked
package wakeline.store;

import org.jspecify.annotations.NullMarked;
