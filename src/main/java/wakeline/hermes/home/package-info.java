/** Finds which gateway serves a profile, and what supervises it. */
@NullMarked
package wakeline.hermes.home;

import org.jspecify.annotations.NullMarked;
