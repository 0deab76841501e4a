/**
 * The guard, which checks a gateway from outside and may restart it. {@link
 * wakeline.health.guard.GuardPolicy} decides, and is pure. {@link wakeline.health.guard.Guard}
 * keeps the time on the core loop, and each round of checks blocks a background thread.
 */
@NullMarked
package wakeline.health.guard;

import org.jspecify.annotations.NullMarked;
