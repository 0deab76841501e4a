/**
 * Rewrites one text file on a gateway's machine, in place and only if it is as it was read. Every
 * call blocks.
 */
@NullMarked
package wakeline.watchdog.file;

import org.jspecify.annotations.NullMarked;
