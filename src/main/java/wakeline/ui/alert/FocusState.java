package wakeline.ui.alert;

import wakeline.ui.shell.MainView;

/**
 * What the user is looking at.
 *
 * @param focused whether the window is in front
 * @param pane the name of the pane that it shows, or empty
 * @param chatId the open chat, whether or not its pane is shown
 */
record FocusState(boolean focused, String pane, String chatId) {

  boolean onChat() {
    return focused && pane.equals(MainView.CHAT);
  }

  boolean covers(UserAlert alert) {
    return alert.isHealth()
        ? focused && pane.equals(MainView.HEALTH)
        : onChat() && chatId.equals(alert.chatId());
  }
}
