/** Changes to scheduled jobs. Its calls block, so they run on the blocking executor. */
@NullMarked
package wakeline.job;

import org.jspecify.annotations.NullMarked;
