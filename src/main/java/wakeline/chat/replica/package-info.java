/**
 * Keeps a copy of each chat's stored history, which grows a page at a time. The core loop owns all
 * of its state.
 */
@NullMarked
package wakeline.chat.replica;

import org.jspecify.annotations.NullMarked;
