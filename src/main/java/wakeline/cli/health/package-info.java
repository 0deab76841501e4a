/** The {@code health} command, which runs on the main thread. */
@NullMarked
package wakeline.cli.health;

import org.jspecify.annotations.NullMarked;
