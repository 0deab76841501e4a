/**
 * The check-up works out what would happen if the gateway failed. It is pure, so any thread may
 * call it.
 */
@NullMarked
package wakeline.health.checkup;

import org.jspecify.annotations.NullMarked;
