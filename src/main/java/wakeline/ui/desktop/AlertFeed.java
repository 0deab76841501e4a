package wakeline.ui.desktop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;

/**
 * Gathers the alerts of whichever connection is open. A connection starts before the window does,
 * and tells its news only once, so what comes early is kept. Any thread.
 */
public final class AlertFeed {
  private final List<UserAlert> backlog = new ArrayList<>();
  private Consumer<UserAlert> sink = backlog::add;

  // These two belong to the switchboard's thread.
  private final List<Cancellable> subscriptions = new ArrayList<>();
  private Optional<Connection> open = Optional.empty();

  /** Make it before the switchboard opens anything. */
  public AlertFeed(Published<ConnectionManager.State> board) {
    board.subscribe(now -> follow(now.open()));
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
    connection
        .chatsIfAny()
        .ifPresent(
            chats ->
                subscriptions.add(
                    chats.addNotificationListener(
                        notification -> UserAlert.of(notification).ifPresent(this::raise))));
    subscriptions.add(connection.health().onAnnouncement(alarm -> raise(UserAlert.of(alarm))));
  }
}
