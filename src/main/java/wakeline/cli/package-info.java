/** The command line: the same core with no window. Commands block the main thread. */
@NullMarked
package wakeline.cli;

import org.jspecify.annotations.NullMarked;
