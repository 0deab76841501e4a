/**
 * The settings of Kurahi's health-watchdog plugin. The editor blocks a background thread, and the
 * rest is pure.
 */
@NullMarked
package wakeline.kurahi.plugin;

import org.jspecify.annotations.NullMarked;
