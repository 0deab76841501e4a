/** The {@code doctor} command, which runs on the main thread. */
@NullMarked
package wakeline.cli.doctor;

import org.jspecify.annotations.NullMarked;
