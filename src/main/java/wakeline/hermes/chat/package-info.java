/**
 * Implements the chat ports for Hermes. {@link wakeline.hermes.chat.HermesChatGateway} reads the
 * dialect from each greeting, and passes calls to the {@code serve} or the {@code canonical}
 * package. The core loop owns everything here.
 */
@NullMarked
package wakeline.hermes.chat;

import org.jspecify.annotations.NullMarked;
