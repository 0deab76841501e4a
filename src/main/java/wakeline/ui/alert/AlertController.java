package wakeline.ui.alert;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.util.Subscription;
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
  private final ObservableValue<Boolean> windowFocused;
  private final Runnable revealWindow;
  private final StringProperty chatId = new SimpleStringProperty("");
  private Subscription openChat = Subscription.EMPTY;

  public AlertController(
      MainView view, ObservableValue<Boolean> windowFocused, Runnable revealWindow) {
    this.view = view;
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
    view.connection().subscribe(shown -> followOpenChat(shown, bridge));
    Stream.of(windowFocused, view.shownPaneName(), view.connection(), chatId)
        .forEach(each -> each.subscribe(_ -> updateFocus(router)));
    view.overview().gateways().subscribe(_ -> router.withdraw(alert -> !isInInbox(alert)));
    feed.deliverTo(
        bridge.onFxThread(
            alert -> {
              if (isInInbox(alert)) {
                router.raise(alert);
              }
            }));
    return toasts;
  }

  private void followOpenChat(Optional<Connection> shown, FxBridge parent) {
    openChat.unsubscribe();
    var bridge = new FxBridge(parent);
    chatId.set("");
    openChat =
        shown
            .flatMap(Connection::chatsIfAny)
            .map(
                chats ->
                    bridge
                        .observe(chats.view())
                        .subscribe(it -> chatId.set(it.id()))
                        .and(bridge::close))
            .orElse(Subscription.EMPTY);
  }

  private boolean isInInbox(UserAlert alert) {
    return view.overview().connections().getValue().find(alert.connectionId()).stream()
        .flatMap(it -> it.inbox().items().get().stream())
        .anyMatch(it -> it.key().equals(alert.item().key()));
  }

  private void updateFocus(AlertRouter router) {
    Optional<Connection> shown = view.connection().getValue();
    var focus =
        new FocusState(
            windowFocused.getValue(),
            view.shownPaneName().getValue(),
            shown.map(it -> it.saved().id()).orElse(""),
            chatId.get());
    router.setFocus(focus);
    shown.flatMap(Connection::chatsIfAny).ifPresent(chats -> chats.setVisible(focus.onChat()));
  }

  private void goTo(UserAlert alert) {
    view.goTo(alert.connectionId(), alert.item());
    revealWindow.run();
  }
}
