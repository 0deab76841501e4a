/**
 * Hermes's watchdog settings, with their ranges and what their values lead to. Everything here is
 * pure, so any thread may call.
 */
@NullMarked
package wakeline.hermes.config.catalogue;

import org.jspecify.annotations.NullMarked;
