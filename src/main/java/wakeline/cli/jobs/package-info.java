/** The {@code wakeline jobs} command. It runs on the command's own thread. */
@NullMarked
package wakeline.cli.jobs;

import org.jspecify.annotations.NullMarked;
