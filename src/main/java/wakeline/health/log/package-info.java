/**
 * Follows the end of a gateway's log. The follower lives on the core loop, and its source blocks a
 * background thread.
 */
@NullMarked
package wakeline.health.log;

import org.jspecify.annotations.NullMarked;
