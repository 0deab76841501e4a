/**
 * What is known of a gateway's health, whatever the product: verdicts with their evidence, alarms,
 * a history and logs. Sources block; everything else is a value or runs on the core loop.
 */
@NullMarked
package wakeline.health;

import org.jspecify.annotations.NullMarked;
