package wakeline.ui.desktop;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import wakeline.chat.Chats;
import wakeline.chat.Overview;
import wakeline.connection.Connection;
import wakeline.health.Alarm;
import wakeline.health.Verdict;
import wakeline.ui.kit.FxBridge;

/** The little that the desktop needs to know of whichever connection is open. */
final class Outlook {
  private final ReadOnlyObjectWrapper<String> chatId = new ReadOnlyObjectWrapper<>("");
  private final ReadOnlyObjectWrapper<Set<String>> waiting = new ReadOnlyObjectWrapper<>(Set.of());
  private final ReadOnlyObjectWrapper<Set<String>> troubles = new ReadOnlyObjectWrapper<>(Set.of());
  private final ReadOnlyObjectWrapper<TrayState> state =
      new ReadOnlyObjectWrapper<>(TrayState.NO_CONNECTION);
  private Subscription following = Subscription.EMPTY;

  Outlook(ObservableValue<Optional<Connection>> open, Executor fxThread) {
    open.subscribe(
        now -> {
          following.unsubscribe();
          following = Subscription.EMPTY;
          chatId.set("");
          waiting.set(Set.of());
          troubles.set(Set.of());
          now.ifPresentOrElse(
              connection -> follow(connection, new FxBridge(fxThread)),
              () -> state.set(TrayState.NO_CONNECTION));
        });
  }

  ObservableValue<String> chatId() {
    return chatId.getReadOnlyProperty();
  }

  /** The chats with a request that waits for the user. */
  ObservableValue<Set<String>> waiting() {
    return waiting.getReadOnlyProperty();
  }

  /** The titles of the alarms that are up, and that mean nothing once they are over. */
  ObservableValue<Set<String>> troubles() {
    return troubles.getReadOnlyProperty();
  }

  ObservableValue<TrayState> trayState() {
    return state.getReadOnlyProperty();
  }

  private void follow(Connection connection, FxBridge bridge) {
    var link = bridge.observe(connection.status());
    var health = bridge.observe(connection.health().look());
    Runnable update =
        () ->
            state.set(
                TrayState.of(
                    connection.saved().name(),
                    link.get().state(),
                    health.get().map(look -> look.report().verdict()),
                    !troubles.get().isEmpty(),
                    waiting.get().size()));
    following =
        Subscription.combine(
            bridge::close,
            bridge.observe(connection.health().alarms()).subscribe(up -> troubles.set(passing(up))),
            link.subscribe(_ -> update.run()),
            troubles.subscribe(_ -> update.run()),
            health.subscribe(_ -> update.run()),
            waiting.subscribe(_ -> update.run()),
            connection.chatsIfAny().map(chats -> follow(chats, bridge)).orElse(Subscription.EMPTY));
  }

  private Subscription follow(Chats chats, FxBridge bridge) {
    return Subscription.combine(
        bridge.observe(chats.view()).subscribe(view -> chatId.set(view.id())),
        bridge.observe(chats.overview()).subscribe(all -> waiting.set(waitingIn(all))));
  }

  /** A crash or a kill is still news after the gateway has come back. */
  private static Set<String> passing(List<Alarm> alarms) {
    return alarms.stream()
        .filter(it -> it.verdict() != Verdict.CRASHED && it.verdict() != Verdict.WATCHDOG_KILLED)
        .map(Alarm::title)
        .collect(Collectors.toUnmodifiableSet());
  }

  private static Set<String> waitingIn(Overview overview) {
    return overview.rows().stream()
        .filter(Overview.Row::asks)
        .map(Overview.Row::id)
        .collect(Collectors.toUnmodifiableSet());
  }
}
