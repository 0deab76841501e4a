package wakeline.ui.desktop;

import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import wakeline.connection.Connection;
import wakeline.desktop.Preferences;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.shell.MainView;

/** Joins the window to the {@link Herald}: what the user looks at goes in, and clicks come out. */
final class Attention {
  private final MainView view;
  private final Runnable reveal;

  private Attention(MainView view, Runnable reveal) {
    this.view = view;
    this.reveal = reveal;
  }

  /** Returns the layer of alerts to lay over the view. */
  static Toasts install(
      MainView view,
      Outlook outlook,
      ObservableValue<Boolean> focused,
      Supplier<Preferences> preferences,
      Services services,
      Runnable reveal) {
    FxBridge bridge = services.bridge();
    var toasts = new Toasts(focused, bridge);
    var herald =
        new Herald(
            new SystemAlerts(services.session(), preferences, bridge),
            toasts,
            preferences,
            new Attention(view, reveal)::goTo);
    Runnable look =
        () -> {
          var gaze =
              new Gaze(focused.getValue(), view.pane().getValue(), outlook.chatId().getValue());
          herald.look(gaze);
          view.connection()
              .getValue()
              .flatMap(Connection::chatsIfAny)
              .ifPresent(chats -> chats.setLooking(gaze.onChat()));
        };
    Stream.of(focused, view.pane(), view.connection(), outlook.chatId())
        .forEach(each -> each.subscribe(_ -> look.run()));
    view.connection().subscribe((before, _) -> before.ifPresent(_ -> herald.withdrawAll()));
    whenGone(outlook.waiting(), herald::noLongerWaits);
    whenGone(outlook.troubles(), herald::alarmIsOver);
    services.alerts().deliverTo(alert -> bridge.execute(() -> herald.raise(alert)));
    return toasts;
  }

  private static void whenGone(ObservableValue<Set<String>> members, Consumer<String> action) {
    members.subscribe(
        (before, now) -> before.stream().filter(it -> !now.contains(it)).forEach(action));
  }

  private void goTo(Alert alert) {
    reveal.run();
    if (alert.isHealth()) {
      view.showPane(MainView.HEALTH);
    } else {
      view.inChat(chat -> chat.open(alert.chatId()));
    }
  }
}
