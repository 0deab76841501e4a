/**
 * The connections in the database, and the list of products that they can name. Any thread that may
 * block can call.
 */
@NullMarked
package wakeline.connection.saved;

import org.jspecify.annotations.NullMarked;
