/**
 * Speaks the dialect of the listener inside {@code hermes gateway}. The core loop owns everything
 * here.
 */
@NullMarked
package wakeline.hermes.chat.canonical;

import org.jspecify.annotations.NullMarked;
