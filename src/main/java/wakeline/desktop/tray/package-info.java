/**
 * The tray icon and the system's notifications. Any thread may call DesktopSession, and everything
 * else runs on that class's loop.
 */
@NullMarked
package wakeline.desktop.tray;

import org.jspecify.annotations.NullMarked;
