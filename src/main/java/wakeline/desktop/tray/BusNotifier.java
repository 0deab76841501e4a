package wakeline.desktop.tray;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.exceptions.DBusExecutionException;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.dbus.Bus;
import wakeline.desktop.dbus.Notifications;
import wakeline.desktop.dbus.Notifications.ActionInvoked;
import wakeline.desktop.dbus.Notifications.NotificationClosed;

/** Shows notifications on Linux. Only the connection that sent one is notified of a click. */
final class BusNotifier implements Notifier {
  private static final Logger LOG = LoggerFactory.getLogger(BusNotifier.class);
  private static final UInt32 NEW = new UInt32(0);
  private static final int UNTIL_DISMISSED = 0;
  private static final int DEFAULT_TIMEOUT = -1;

  private final Bus bus;
  private final Executor loop;
  private final Map<String, Shown> bySubject = new HashMap<>();
  private @Nullable DBusConnection listening;

  private record Shown(UInt32 id, Runnable onClick) {}

  BusNotifier(Bus bus, Executor loop) {
    this.bus = bus;
    this.loop = loop;
  }

  @Override
  public boolean show(Notification notification, Runnable onClick) {
    try {
      Notifications service = service();
      boolean markup = service.capabilities().contains("body-markup");
      Shown earlier = bySubject.get(notification.subject());
      UInt32 id =
          service.show(
              "Wakeline",
              earlier == null ? NEW : earlier.id(),
              "wakeline",
              notification.title(),
              markup ? Notification.escapeMarkup(notification.body()) : notification.body(),
              List.of(Notifications.DEFAULT_ACTION, "Open"),
              Map.of("desktop-entry", new Variant<>("wakeline")),
              notification.urgent() ? UNTIL_DISMISSED : DEFAULT_TIMEOUT);
      // A service that has restarted counts from 1 again.
      forget(id);
      bySubject.put(notification.subject(), new Shown(id, onClick));
      return true;
    } catch (DBusException | DBusExecutionException e) {
      LOG.debug("No notification service", e);
      return false;
    }
  }

  @Override
  public void withdraw(String subject) {
    Shown shown = bySubject.remove(subject);
    if (shown != null) {
      try {
        service().withdraw(shown.id());
      } catch (DBusException | DBusExecutionException e) {
        LOG.debug("The notification was already gone", e);
      }
    }
  }

  /** Withdraws every notification, because nothing could handle a click after the app quits. */
  @Override
  public void close() {
    List.copyOf(bySubject.keySet()).forEach(this::withdraw);
  }

  private Notifications service() throws DBusException {
    DBusConnection connection = bus.connection();
    if (!connection.equals(listening)) {
      connection.addSigHandler(ActionInvoked.class, it -> loop.execute(() -> clicked(it.id)));
      connection.addSigHandler(NotificationClosed.class, it -> loop.execute(() -> forget(it.id)));
      listening = connection;
    }
    return connection.getRemoteObject(Notifications.NAME, Notifications.PATH, Notifications.class);
  }

  private void clicked(UInt32 id) {
    bySubject.values().stream().filter(it -> it.id().equals(id)).forEach(it -> it.onClick().run());
  }

  private void forget(UInt32 id) {
    bySubject.values().removeIf(it -> it.id().equals(id));
  }
}
