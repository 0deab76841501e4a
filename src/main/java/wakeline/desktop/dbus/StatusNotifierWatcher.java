package wakeline.desktop.dbus;

import org.freedesktop.dbus.annotations.DBusInterfaceName;
import org.freedesktop.dbus.annotations.DBusMemberName;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.interfaces.Properties;

/** Keeps the list of tray icons, and of the panels that show them. */
@DBusInterfaceName(StatusNotifierWatcher.NAME)
public interface StatusNotifierWatcher extends DBusInterface {
  String NAME = "org.kde.StatusNotifierWatcher";
  String PATH = "/StatusNotifierWatcher";

  /** This is the one of its {@link Properties} that says whether any panel shows the icons. */
  String HAS_HOST = "IsStatusNotifierHostRegistered";

  @DBusMemberName("RegisterStatusNotifierItem")
  void register(String busName);
}
