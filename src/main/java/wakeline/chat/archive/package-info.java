/**
 * Searches and exports the histories that this computer keeps. Any thread may call, and callbacks
 * are on the core loop.
 */
@NullMarked
package wakeline.chat.archive;

import org.jspecify.annotations.NullMarked;
