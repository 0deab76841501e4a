package wakeline.ui.alert;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import wakeline.chat.ChatService;
import wakeline.chat.view.ChatListState;
import wakeline.connection.Connection;
import wakeline.health.Alarm;
import wakeline.health.HealthLevel;
import wakeline.ui.kit.FxBridge;

/** Follows what the window title, the tray icon and the alerts need of the open connection. */
public final class ConnectionSummary {
  private final ObjectProperty<String> chatId = new SimpleObjectProperty<>("");
  private final ObjectProperty<Set<String>> waitingChats = new SimpleObjectProperty<>(Set.of());
  private final ObjectProperty<Set<String>> transientAlarms = new SimpleObjectProperty<>(Set.of());
  private final ObjectProperty<TrayState> state =
      new SimpleObjectProperty<>(TrayState.NO_CONNECTION);
  private Subscription subscription = Subscription.EMPTY;

  public ConnectionSummary(ObservableValue<Optional<Connection>> open, Executor fxThread) {
    open.subscribe(
        now -> {
          subscription.unsubscribe();
          subscription = Subscription.EMPTY;
          chatId.set("");
          waitingChats.set(Set.of());
          transientAlarms.set(Set.of());
          now.ifPresentOrElse(
              connection -> follow(connection, new FxBridge(fxThread)),
              () -> state.set(TrayState.NO_CONNECTION));
        });
  }

  ObservableValue<String> chatId() {
    return chatId;
  }

  /** Returns the ids of the chats in which a request waits for the user. */
  public ObservableValue<Set<String>> waitingChats() {
    return waitingChats;
  }

  /** Returns the titles of the active alarms that no longer matter once they end. */
  ObservableValue<Set<String>> transientAlarms() {
    return transientAlarms;
  }

  public ObservableValue<TrayState> trayState() {
    return state;
  }

  private void follow(Connection connection, FxBridge bridge) {
    var link = bridge.observe(connection.status());
    var health = bridge.observe(connection.health().report());
    Runnable update =
        () ->
            state.set(
                TrayState.of(
                    connection.saved().name(),
                    link.get().state(),
                    health.get().map(it -> it.report().level()),
                    !transientAlarms.get().isEmpty(),
                    waitingChats.get().size()));
    subscription =
        Subscription.combine(
            bridge::close,
            bridge
                .observe(connection.health().alarms())
                .subscribe(alarms -> transientAlarms.set(transientTitles(alarms))),
            link.subscribe(_ -> update.run()),
            transientAlarms.subscribe(_ -> update.run()),
            health.subscribe(_ -> update.run()),
            waitingChats.subscribe(_ -> update.run()),
            connection.chatsIfAny().map(chats -> follow(chats, bridge)).orElse(Subscription.EMPTY));
  }

  private Subscription follow(ChatService chats, FxBridge bridge) {
    return Subscription.combine(
        bridge.observe(chats.view()).subscribe(view -> chatId.set(view.id())),
        bridge.observe(chats.listState()).subscribe(all -> waitingChats.set(waitingIn(all))));
  }

  /** A crash or a kill still matters after the gateway has come back. */
  private static Set<String> transientTitles(List<Alarm> alarms) {
    return alarms.stream()
        .filter(
            it -> it.level() != HealthLevel.CRASHED && it.level() != HealthLevel.WATCHDOG_KILLED)
        .map(Alarm::title)
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Set<String> waitingIn(ChatListState listState) {
    return listState.rows().stream()
        .filter(ChatListState.Row::asks)
        .map(ChatListState.Row::id)
        .collect(Collectors.toUnmodifiableSet());
  }
}
