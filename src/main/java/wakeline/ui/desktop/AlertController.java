package wakeline.ui.desktop;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import wakeline.connection.Connection;
import wakeline.desktop.preferences.Preferences;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.shell.MainView;

/**
 * Joins the window to the {@link AlertRouter}: what the user looks at goes in, and clicks come out.
 */
final class AlertController {
  private final MainView view;
  private final Runnable reveal;

  private AlertController(MainView view, Runnable reveal) {
    this.view = view;
    this.reveal = reveal;
  }

  /** Returns the layer of alerts to lay over the view. */
  static ToastDisplay install(
      MainView view,
      ConnectionSummary summary,
      ObservableValue<Boolean> focused,
      Supplier<Preferences> preferences,
      WindowServices services,
      Runnable reveal) {
    FxBridge bridge = services.bridge();
    var toasts = new ToastDisplay(focused, bridge);
    var router =
        new AlertRouter(
            new SystemAlertDisplay(services.session(), preferences, bridge),
            toasts,
            preferences,
            new AlertController(view, reveal)::goTo);
    Runnable updateFocus =
        () -> {
          var focus =
              new FocusState(
                  focused.getValue(), view.shownPaneName().getValue(), summary.chatId().getValue());
          router.setFocus(focus);
          view.connection()
              .getValue()
              .flatMap(Connection::chatsIfAny)
              .ifPresent(chats -> chats.setVisible(focus.onChat()));
        };
    Stream.of(focused, view.shownPaneName(), view.connection(), summary.chatId())
        .forEach(each -> each.subscribe(_ -> updateFocus.run()));
    view.connection().subscribe((before, _) -> before.ifPresent(_ -> router.withdrawAll()));
    onRemoved(summary.waitingChats(), router::withdrawRequest);
    onRemoved(summary.transientAlarms(), router::withdrawAlarm);
    services.alerts().deliverTo(alert -> bridge.execute(() -> router.raise(alert)));
    return toasts;
  }

  private static void onRemoved(ObservableValue<Set<String>> members, Consumer<String> action) {
    members.subscribe(
        (before, now) -> before.stream().filter(it -> !now.contains(it)).forEach(action));
  }

  private void goTo(UserAlert alert) {
    reveal.run();
    if (alert.isHealth()) {
      view.showPane(MainView.HEALTH);
    } else {
      view.withChatPane(chat -> chat.open(alert.chatId()));
    }
  }
}
