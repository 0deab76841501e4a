package wakeline.ui.alert;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.view.ChatNotification;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;

/**
 * Gathers the alerts of whichever connection is open. A connection starts before the window does
 * and reports each event only once, so early alerts are kept. Any thread may call.
 */
public final class AlertFeed {
  private final List<UserAlert> backlog = new ArrayList<>();
  private Consumer<UserAlert> sink = backlog::add;

  // The connection manager's thread owns these two fields.
  private final List<Cancellable> subscriptions = new ArrayList<>();
  private Optional<Connection> open = Optional.empty();

  /** Must be created before the connection manager opens a connection. */
  public AlertFeed(Published<ConnectionManager.State> connections) {
    connections.subscribe(now -> follow(now.open()));
  }

  /** The listener must not block. */
  synchronized void deliverTo(Consumer<UserAlert> listener) {
    sink = listener;
    backlog.forEach(listener);
    backlog.clear();
  }

  private synchronized void raise(UserAlert alert) {
    sink.accept(alert);
  }

  private void follow(Optional<Connection> next) {
    if (!next.equals(open)) {
      open = next;
      subscriptions.forEach(Cancellable::cancel);
      subscriptions.clear();
      next.ifPresent(this::listen);
    }
  }

  private void listen(Connection connection) {
    Consumer<ChatNotification> listener = it -> UserAlert.of(it).ifPresent(this::raise);
    connection
        .chatsIfAny()
        .map(chats -> chats.addNotificationListener(listener))
        .ifPresent(subscriptions::add);
    subscriptions.add(connection.health().onAnnouncement(alarm -> raise(UserAlert.of(alarm))));
  }
}
