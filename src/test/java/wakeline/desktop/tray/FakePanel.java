package wakeline.desktop.tray;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.connections.impl.DBusConnectionBuilder;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import wakeline.desktop.PrivateBus;
import wakeline.desktop.dbus.Notifications;
import wakeline.desktop.dbus.StatusNotifierItem;
import wakeline.desktop.dbus.StatusNotifierWatcher;

/** A desktop's side of the bus: a notification service, and a tray if asked for. */
public final class FakePanel implements Notifications, AutoCloseable {
  private final DBusConnection connection;
  private final Map<UInt32, String> shown = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private volatile String item = "";

  public FakePanel(PrivateBus bus) throws DBusException {
    connection = DBusConnectionBuilder.forAddress(bus.address()).withShared(false).build();
    connection.exportObject(this);
    connection.requestBusName(NAME);
  }

  public FakePanel withTray(boolean hosted) throws DBusException {
    connection.exportObject(new Watcher(hosted));
    connection.requestBusName(StatusNotifierWatcher.NAME);
    return this;
  }

  /** Each as "summary | body". */
  public Collection<String> shown() {
    return shown.values();
  }

  public void click(String words) throws DBusException {
    UInt32 id =
        shown.keySet().stream().filter(it -> shown.get(it).contains(words)).findAny().orElseThrow();
    shown.remove(id);
    connection.sendMessage(new ActionInvoked(PATH, id, DEFAULT_ACTION));
    connection.sendMessage(new NotificationClosed(PATH, id, new UInt32(2)));
  }

  /** Empty until the app has registered its icon. */
  public String tooltip() throws DBusException {
    if (item.isEmpty()) {
      return "";
    }
    Variant<?> tip = icon(StatusNotifierItem.PATH, Properties.class).GetAll("").get("ToolTip");
    return (String) ((Object[]) tip.getValue())[3];
  }

  /** An object of the app that has registered its icon. */
  <T extends DBusInterface> T icon(String path, Class<T> type) throws DBusException {
    return connection.getRemoteObject(item, path, type);
  }

  @Override
  public List<String> capabilities() {
    return List.of("actions", "body", "body-markup");
  }

  @Override
  public UInt32 show(
      String app,
      UInt32 replaces,
      String icon,
      String summary,
      String body,
      List<String> actions,
      Map<String, Variant<?>> hints,
      int timeout) {
    assertThat(actions).startsWith("default");
    UInt32 id = replaces.intValue() == 0 ? new UInt32(ids.incrementAndGet()) : replaces;
    shown.put(id, summary + " | " + body);
    return id;
  }

  @Override
  public void withdraw(UInt32 id) {
    shown.remove(id);
  }

  @Override
  public String getObjectPath() {
    return PATH;
  }

  @Override
  public void close() {
    connection.disconnect();
  }

  private final class Watcher extends ReadOnlyProperties implements StatusNotifierWatcher {
    private final boolean hosted;

    Watcher(boolean hosted) {
      this.hosted = hosted;
    }

    @Override
    public void register(String busName) {
      item = busName;
    }

    @Override
    public Map<String, Variant<?>> GetAll(String face) {
      return Map.of(HAS_HOST, new Variant<>(hosted));
    }

    @Override
    public String getObjectPath() {
      return StatusNotifierWatcher.PATH;
    }
  }
}
