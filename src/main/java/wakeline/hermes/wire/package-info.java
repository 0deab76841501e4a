/**
 * Hermes's JSON, its JSON-RPC framing and its error codes. These classes keep no state, so any
 * thread may use them.
 */
@NullMarked
package wakeline.hermes.wire;

import org.jspecify.annotations.NullMarked;
