/**
 * Notices that this machine woke, or that its network or power source changed. Its state belongs to
 * a loop of its own. OSHI and name look-ups run in the background and only post to that loop.
 */
@NullMarked
package wakeline.monitor;

import org.jspecify.annotations.NullMarked;
