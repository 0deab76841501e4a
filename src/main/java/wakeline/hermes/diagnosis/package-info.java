/**
 * Tests a connection step by step, and reports which features work on a gateway. Every call blocks.
 */
@NullMarked
package wakeline.hermes.diagnosis;

import org.jspecify.annotations.NullMarked;
