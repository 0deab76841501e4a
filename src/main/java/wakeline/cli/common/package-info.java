/**
 * What the commands share: the terminal, and the options that name a gateway. It runs on the main
 * thread.
 */
@NullMarked
package wakeline.cli.common;

import org.jspecify.annotations.NullMarked;
