package wakeline.ui.alert;

import wakeline.ui.shell.MainView;

/**
 * What the user is looking at.
 *
 * @param focused whether the window is in front
 * @param pane the name of the pane that it shows, or empty
 * @param connectionId the gateway that is on screen, or empty
 * @param chatId its open chat, whether or not the chat pane is shown
 */
record FocusState(boolean focused, String pane, String connectionId, String chatId) {

  boolean onChat() {
    return focused && pane.equals(MainView.CHAT);
  }

  boolean covers(UserAlert alert) {
    if (!focused || pane.equals(MainView.INBOX)) {
      return focused;
    }
    return connectionId.equals(alert.connectionId())
        && alert
            .item()
            .chat()
            .map(it -> onChat() && chatId.equals(it.id()))
            .orElse(pane.equals(MainView.HEALTH));
  }
}
