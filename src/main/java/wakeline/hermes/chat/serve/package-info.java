/** The two dialects of {@code hermes serve}. The core loop owns everything here. */
@NullMarked
package wakeline.hermes.chat.serve;

import org.jspecify.annotations.NullMarked;
