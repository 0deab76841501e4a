/**
 * Connects to D-Bus, and declares the Linux services that the app uses. Calls block, and signal
 * handlers run on the library's own thread.
 */
@NullMarked
package wakeline.desktop.dbus;

import org.jspecify.annotations.NullMarked;
