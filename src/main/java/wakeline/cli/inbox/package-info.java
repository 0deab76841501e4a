/** The {@code wakeline inbox} command. */
@NullMarked
package wakeline.cli.inbox;

import org.jspecify.annotations.NullMarked;
