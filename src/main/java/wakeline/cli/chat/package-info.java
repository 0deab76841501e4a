/**
 * The {@code chat} command. The main thread waits, a background thread reads the input, and the
 * core loop does the rest.
 */
@NullMarked
package wakeline.cli.chat;

import org.jspecify.annotations.NullMarked;
