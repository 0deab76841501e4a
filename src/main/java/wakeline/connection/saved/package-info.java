/**
 * A connection as the database and the keychain hold it. Any thread may call, and the store blocks.
 */
@NullMarked
package wakeline.connection.saved;

import org.jspecify.annotations.NullMarked;
