/**
 * Finds out which features work on a gateway, for a bug report. Each product lists its own calls.
 * Everything here blocks, and runs on the caller's thread.
 */
@NullMarked
package wakeline.link.features;

import org.jspecify.annotations.NullMarked;
