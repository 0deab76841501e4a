/** Reads Hermes's scheduled jobs and their runs, from its files or over REST. Every call blocks. */
@NullMarked
package wakeline.hermes.cron;

import org.jspecify.annotations.NullMarked;
