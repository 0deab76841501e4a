/**
 * Finds which Hermes gateway serves a profile, what supervises it and what overrides its
 * configuration. Every search blocks a background thread.
 */
@NullMarked
package wakeline.hermes.home;

import org.jspecify.annotations.NullMarked;
