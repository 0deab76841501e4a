/** The D-Bus interfaces of a Linux desktop, as far as the app uses them. Calls block. */
@NullMarked
package wakeline.desktop.dbus;

import org.jspecify.annotations.NullMarked;
