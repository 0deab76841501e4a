package wakeline.ui.alert;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import wakeline.connection.Connection;
import wakeline.desktop.preferences.Preferences;
import wakeline.desktop.tray.DesktopSession;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.shell.MainView;

/**
 * Tells the {@link AlertRouter} what the user is looking at, and opens what a clicked alert is
 * about.
 */
public final class AlertController {
  private final MainView view;
  private final ConnectionSummary summary;
  private final ObservableValue<Boolean> windowFocused;
  private final Runnable revealWindow;

  public AlertController(
      MainView view,
      ConnectionSummary summary,
      ObservableValue<Boolean> windowFocused,
      Runnable revealWindow) {
    this.view = view;
    this.summary = summary;
    this.windowFocused = windowFocused;
    this.revealWindow = revealWindow;
  }

  /**
   * Starts to show the alerts of the feed, and returns the layer of toasts to lay over the view.
   */
  public Node start(
      AlertFeed feed, DesktopSession session, Supplier<Preferences> preferences, FxBridge bridge) {
    var toasts = new ToastDisplay(windowFocused, bridge);
    var system = new SystemAlertDisplay(session, preferences, bridge);
    var router = new AlertRouter(system, toasts, preferences, this::goTo);
    Stream.of(windowFocused, view.shownPaneName(), view.connection(), summary.chatId())
        .forEach(each -> each.subscribe(_ -> updateFocus(router)));
    view.connection().subscribe((before, _) -> before.ifPresent(_ -> router.withdrawAll()));
    onRemoved(summary.waitingChats(), router::withdrawRequest);
    onRemoved(summary.transientAlarms(), router::withdrawAlarm);
    feed.deliverTo(bridge.onFxThread(router::raise));
    return toasts;
  }

  private void updateFocus(AlertRouter router) {
    var focus =
        new FocusState(
            windowFocused.getValue(), view.shownPaneName().getValue(), summary.chatId().getValue());
    router.setFocus(focus);
    view.connection()
        .getValue()
        .flatMap(Connection::chatsIfAny)
        .ifPresent(chats -> chats.setVisible(focus.onChat()));
  }

  private static void onRemoved(ObservableValue<Set<String>> members, Consumer<String> action) {
    members.subscribe(
        (before, now) -> before.stream().filter(it -> !now.contains(it)).forEach(action));
  }

  private void goTo(UserAlert alert) {
    revealWindow.run();
    if (alert.isHealth()) {
      view.showPane(MainView.HEALTH);
    } else {
      view.withChatPane(chat -> chat.open(alert.chatId()));
    }
  }
}
