/** Finds a Hermes on this computer or behind an SSH login. Every call blocks. */
@NullMarked
package wakeline.hermes.discovery;

import org.jspecify.annotations.NullMarked;
