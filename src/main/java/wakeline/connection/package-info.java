/** One saved gateway with its link and services, assembled. No JavaFX; any thread may call in. */
@NullMarked
package wakeline.connection;

import org.jspecify.annotations.NullMarked;
