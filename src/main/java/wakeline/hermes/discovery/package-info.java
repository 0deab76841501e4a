/**
 * Finds the Hermes on this computer or behind an SSH login, by asking the {@code hermes} program on
 * its machine. {@link wakeline.hermes.discovery.BackendLocator} is the route that dials and
 * requests use. Everything but constructors and {@code close} blocks, on the thread of a dial or a
 * request.
 */
@NullMarked
package wakeline.hermes.discovery;

import org.jspecify.annotations.NullMarked;
