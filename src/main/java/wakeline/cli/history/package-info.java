/** The {@code history} command. The core loop fetches the chat, and the main thread prints it. */
@NullMarked
package wakeline.cli.history;

import org.jspecify.annotations.NullMarked;
