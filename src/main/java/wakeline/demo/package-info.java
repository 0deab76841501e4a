/**
 * The built-in gateway: Hermes's standalone dialect and REST routes over real sockets, with a
 * scripted model, a loop watchdog and switches that break it. It shares no protocol code with the
 * client, so neither can hide a mistake in the other.
 *
 * <p>A supervisor thread owns the {@link wakeline.demo.DemoGateway}. Each boot has a loop of its
 * own that owns the sessions, the chats and the config, and a second thread for the watchdog.
 * Socket threads only carry bytes to and from that loop.
 */
@NullMarked
package wakeline.demo;

import org.jspecify.annotations.NullMarked;
