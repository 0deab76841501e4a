package wakeline.monitor;

import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.exceptions.DBusExecutionException;
import org.freedesktop.dbus.interfaces.DBus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.dbus.Bus;
import wakeline.desktop.dbus.LoginManager;
import wakeline.loop.Cancellable;

/** Listens for logind's wake signal. It reports nothing on a machine without a bus or logind. */
final class LogindWakeListener {
  private static final Logger LOG = LoggerFactory.getLogger(LogindWakeListener.class);

  private LogindWakeListener() {}

  /** Connects to the bus, which blocks. Cancelling closes it. */
  static Cancellable listen(Bus bus, Runnable onWake) {
    try {
      DBusConnection connection = bus.connection();
      DBus daemon =
          connection.getRemoteObject("org.freedesktop.DBus", "/org/freedesktop/DBus", DBus.class);
      connection.addSigHandler(
          LoginManager.PrepareForSleep.class,
          signal -> {
            // Any user's program can send a signal with this name on the system bus.
            if (!signal.isStarting
                && daemon.NameHasOwner(LoginManager.NAME)
                && daemon.GetNameOwner(LoginManager.NAME).equals(signal.getSource())) {
              onWake.run();
            }
          });
    } catch (DBusException | DBusExecutionException e) {
      LOG.debug("Cannot listen to logind", e);
    }
    return bus::close;
  }
}
