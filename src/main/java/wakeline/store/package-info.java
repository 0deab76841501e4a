/** The SQLite database: its thread, its schema versions, and which process owns which rows. */
@NullMarked
package wakeline.store;

import org.jspecify.annotations.NullMarked;
