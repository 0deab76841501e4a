/** Finds the home of the gateway that serves a profile, on this computer or over SSH. */
@NullMarked
package wakeline.hermes.home;

import org.jspecify.annotations.NullMarked;
