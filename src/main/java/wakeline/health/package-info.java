/**
 * Holds what is known of a gateway's health, whatever the product: levels with their evidence,
 * alarms and a history. A source blocks a background thread, and everything else is immutable or
 * lives on the core loop.
 */
@NullMarked
package wakeline.health;

import org.jspecify.annotations.NullMarked;
