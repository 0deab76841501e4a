/**
 * Builds the demo's JSON and errors, and reads HTTP request heads. These classes keep no state, so
 * any thread may use them.
 */
@NullMarked
package wakeline.demo.wire;

import org.jspecify.annotations.NullMarked;
