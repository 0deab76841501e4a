/**
 * Shows the tray icon and the system's notifications. Any thread may call {@link
 * wakeline.desktop.tray.DesktopSession}, whose own loop runs everything else.
 */
@NullMarked
package wakeline.desktop.tray;

import org.jspecify.annotations.NullMarked;
