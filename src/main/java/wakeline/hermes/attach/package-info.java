/**
 * Reaches a Hermes with nothing typed but where it is, by asking the {@code hermes} program on its
 * machine. Looking never starts a stopped {@code hermes gateway}. Everything here blocks, on the
 * thread of a dial or a request; only constructors and {@code close} are fit for the core loop.
 */
@NullMarked
package wakeline.hermes.attach;

import org.jspecify.annotations.NullMarked;
