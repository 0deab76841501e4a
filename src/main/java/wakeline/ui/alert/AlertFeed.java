package wakeline.ui.alert;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.SavedConnection;
import wakeline.inbox.InboxItem;
import wakeline.loop.Cancellable;
import wakeline.loop.Published;

/**
 * Gathers the alerts of every live connection. A connection starts before the window does and
 * reports each event only once, so early alerts are kept. Any thread may call.
 */
public final class AlertFeed {
  private final List<UserAlert> backlog = new ArrayList<>();
  private Consumer<UserAlert> sink = backlog::add;

  private final Map<Connection, Cancellable> subscriptions = new HashMap<>();

  /** Must be created before the connection manager opens a connection. */
  public AlertFeed(Published<ConnectionManager.State> connections) {
    connections.subscribe(now -> follow(now.live()));
  }

  /** The listener must not block. */
  synchronized void deliverTo(Consumer<UserAlert> listener) {
    sink = listener;
    backlog.forEach(listener);
    backlog.clear();
  }

  private synchronized void raise(Connection connection, InboxItem item) {
    SavedConnection saved = connection.saved();
    sink.accept(new UserAlert(saved.id(), subscriptions.size() > 1 ? saved.name() : "", item));
  }

  private synchronized void follow(List<Connection> live) {
    for (Connection closed :
        subscriptions.keySet().stream().filter(it -> !live.contains(it)).toList()) {
      Objects.requireNonNull(subscriptions.remove(closed)).cancel();
    }
    for (Connection connection : live) {
      subscriptions.computeIfAbsent(
          connection, it -> it.inbox().onAnnouncement(item -> raise(it, item)));
    }
  }
}
