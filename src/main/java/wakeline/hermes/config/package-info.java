/**
 * Reads and saves the watchdog settings in Hermes's config.yaml. A call that reaches a file or the
 * server blocks, so it runs on a background thread.
 */
@NullMarked
package wakeline.hermes.config;

import org.jspecify.annotations.NullMarked;
