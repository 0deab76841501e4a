/** The supervision check-up: what would happen if the gateway failed. Pure values, any thread. */
@NullMarked
package wakeline.health.checkup;

import org.jspecify.annotations.NullMarked;
