/** The {@code watchdog} command, which runs on the main thread. */
@NullMarked
package wakeline.cli.watchdog;

import org.jspecify.annotations.NullMarked;
