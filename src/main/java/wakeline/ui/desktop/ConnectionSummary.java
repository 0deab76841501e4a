package wakeline.ui.desktop;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import wakeline.chat.ChatService;
import wakeline.chat.view.ChatListState;
import wakeline.connection.Connection;
import wakeline.health.Alarm;
import wakeline.health.HealthLevel;
import wakeline.ui.kit.FxBridge;

/** The little that the desktop needs to know of whichever connection is open. */
final class ConnectionSummary {
  private final ReadOnlyObjectWrapper<String> chatId = new ReadOnlyObjectWrapper<>("");
  private final ReadOnlyObjectWrapper<Set<String>> waitingChats =
      new ReadOnlyObjectWrapper<>(Set.of());
  private final ReadOnlyObjectWrapper<Set<String>> transientAlarms =
      new ReadOnlyObjectWrapper<>(Set.of());
  private final ReadOnlyObjectWrapper<TrayState> state =
      new ReadOnlyObjectWrapper<>(TrayState.NO_CONNECTION);
  private Subscription subscription = Subscription.EMPTY;

  ConnectionSummary(ObservableValue<Optional<Connection>> open, Executor fxThread) {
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
    return chatId.getReadOnlyProperty();
  }

  /** The chats with a request that waits for the user. */
  ObservableValue<Set<String>> waitingChats() {
    return waitingChats.getReadOnlyProperty();
  }

  /** The titles of the alarms that are up, and that mean nothing once they are over. */
  ObservableValue<Set<String>> transientAlarms() {
    return transientAlarms.getReadOnlyProperty();
  }

  ObservableValue<TrayState> trayState() {
    return state.getReadOnlyProperty();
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
                    health.get().map(look -> look.report().level()),
                    !transientAlarms.get().isEmpty(),
                    waitingChats.get().size()));
    subscription =
        Subscription.combine(
            bridge::close,
            bridge
                .observe(connection.health().alarms())
                .subscribe(up -> transientAlarms.set(transientTitles(up))),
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

  /** A crash or a kill is still news after the gateway has come back. */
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
