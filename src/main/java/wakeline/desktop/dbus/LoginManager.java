package wakeline.desktop.dbus;

import org.freedesktop.dbus.annotations.DBusInterfaceName;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.messages.DBusSignal;

/** Declares the signal with which logind announces sleep on the system bus. */
@DBusInterfaceName("org.freedesktop.login1.Manager")
public interface LoginManager extends DBusInterface {
  String NAME = "org.freedesktop.login1";

  /** Signals that a sleep is starting, or that it has ended. */
  final class PrepareForSleep extends DBusSignal {
    public final boolean isStarting;

    public PrepareForSleep(String path, boolean isStarting) throws DBusException {
      super(path, isStarting);
      this.isStarting = isStarting;
    }
  }
}
