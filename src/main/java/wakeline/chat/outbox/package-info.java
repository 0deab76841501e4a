/**
 * Delivers each chat's messages once and in order. {@code DeliveryMachine} holds the rules, and
 * {@link wakeline.chat.outbox.Outbox} drives it. The core loop owns all state.
 */
@NullMarked
package wakeline.chat.outbox;

import org.jspecify.annotations.NullMarked;
