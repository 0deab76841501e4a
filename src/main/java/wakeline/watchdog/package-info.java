/**
 * Describes watchdog settings for any product, and saves them with conflict detection and undo.
 * {@link wakeline.watchdog.SettingsEditor} blocks, so it runs on a background thread. Everything
 * else is pure.
 */
@NullMarked
package wakeline.watchdog;

import org.jspecify.annotations.NullMarked;
