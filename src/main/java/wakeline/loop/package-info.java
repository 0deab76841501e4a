/**
 * The event loop that owns all core state, its clocks, and the values that it publishes. Other
 * threads reach the core only by posting to the {@link wakeline.loop.Loop}.
 */
@NullMarked
package wakeline.loop;

import org.jspecify.annotations.NullMarked;
