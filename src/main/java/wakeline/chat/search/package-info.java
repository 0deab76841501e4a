/** Search queries and their hits. They are immutable, so any thread may hold them. */
@NullMarked
package wakeline.chat.search;

import org.jspecify.annotations.NullMarked;
