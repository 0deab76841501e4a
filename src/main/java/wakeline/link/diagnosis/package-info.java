/**
 * Tests a connection step by step, and finds out which features work on a gateway. Everything here
 * blocks, and runs on the caller's thread.
 */
@NullMarked
package wakeline.link.diagnosis;

import org.jspecify.annotations.NullMarked;
