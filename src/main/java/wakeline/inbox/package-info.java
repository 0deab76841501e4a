/** What needs the user or happened unseen, for one gateway. It lives on the core loop. */
@NullMarked
package wakeline.inbox;

import org.jspecify.annotations.NullMarked;
