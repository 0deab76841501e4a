/**
 * Keeps the local picture of a chat equal to the gateway's. The core loop owns all of its state.
 */
@NullMarked
package wakeline.chat.sync;

import org.jspecify.annotations.NullMarked;
