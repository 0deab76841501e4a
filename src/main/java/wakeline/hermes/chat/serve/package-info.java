/**
 * Speaks the old and the standalone dialect of {@code hermes serve}. The core loop owns everything
 * here, and REST calls run in the background.
 */
@NullMarked
package wakeline.hermes.chat.serve;

import org.jspecify.annotations.NullMarked;
