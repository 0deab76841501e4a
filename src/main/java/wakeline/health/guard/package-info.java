/**
 * The guard checks a gateway from outside and may restart it. {@link wakeline.health.guard.Guard}
 * keeps the time on the core loop, each {@code CheckCycle} blocks a background thread, and {@code
 * GuardPolicy} is pure.
 */
@NullMarked
package wakeline.health.guard;

import org.jspecify.annotations.NullMarked;
