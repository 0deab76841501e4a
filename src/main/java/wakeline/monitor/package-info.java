/**
 * Notices that this machine woke, or that its network or power source changed. Its state lives on a
 * loop of its own; OSHI and name look-ups block other threads and only post to that loop. It also
 * tells one local network from another, which blocks the caller.
 */
@NullMarked
package wakeline.monitor;

import org.jspecify.annotations.NullMarked;
