/**
 * Holds Hermes's JSON-RPC framing, dialects, error codes and time format. These classes keep no
 * state, so any thread may use them.
 */
@NullMarked
package wakeline.hermes.wire;

import org.jspecify.annotations.NullMarked;
