/**
 * Fetches a chat's stored history in pages, in each dialect, and parses it into rows. The core loop
 * owns everything here.
 */
@NullMarked
package wakeline.hermes.chat.history;

import org.jspecify.annotations.NullMarked;
