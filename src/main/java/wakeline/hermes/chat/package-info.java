/** Chat with Hermes, in whichever dialect the socket speaks. The core loop owns everything here. */
@NullMarked
package wakeline.hermes.chat;

import org.jspecify.annotations.NullMarked;
