/** The D-Bus interfaces of a Linux desktop, as far as the app uses them. Calls block. */
@NullMarked
package wakeline.desktop.bus;

import org.jspecify.annotations.NullMarked;
