/**
 * The app outside its window: the tray icon and notifications. All of it but {@link
 * wakeline.desktop.session.DesktopSession}'s own methods runs on that class's thread.
 */
@NullMarked
package wakeline.desktop.session;

import org.jspecify.annotations.NullMarked;
