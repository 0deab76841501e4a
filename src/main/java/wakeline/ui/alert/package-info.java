/**
 * Gets the user's attention through system notifications, toasts and the tray icon. The FX thread
 * owns everything here but {@link wakeline.ui.alert.AlertFeed}.
 */
@NullMarked
package wakeline.ui.alert;

import org.jspecify.annotations.NullMarked;
