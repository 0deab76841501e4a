/** The {@code guard} command. The main thread waits while the guard runs on a loop of its own. */
@NullMarked
package wakeline.cli.guard;

import org.jspecify.annotations.NullMarked;
