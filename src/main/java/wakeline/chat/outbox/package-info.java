/** Delivers each chat's messages once and in order. The core loop owns all of its state. */
@NullMarked
package wakeline.chat.outbox;

import org.jspecify.annotations.NullMarked;
