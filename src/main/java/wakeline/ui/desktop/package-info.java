/**
 * The window as a citizen of the desktop: its place, menus, preferences, tray icon and alerts. FX
 * thread only, unless a class says otherwise.
 */
@NullMarked
package wakeline.ui.desktop;

import org.jspecify.annotations.NullMarked;
