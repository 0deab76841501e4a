package wakeline.desktop.tray;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.freedesktop.dbus.DBusPath;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.exceptions.DBusExecutionException;
import org.freedesktop.dbus.interfaces.DBus;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.matchrules.DBusMatchRuleBuilder;
import org.freedesktop.dbus.types.Variant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.desktop.dbus.Bus;
import wakeline.desktop.dbus.DbusMenu;
import wakeline.desktop.dbus.StatusNotifierItem;
import wakeline.desktop.dbus.StatusNotifierWatcher;

/** Shows the icon on panels that support StatusNotifier, as those of KDE, Xfce and Ubuntu do. */
final class BusTray extends ReadOnlyProperties implements StatusIcon, StatusNotifierItem {
  private static final Logger LOG = LoggerFactory.getLogger(BusTray.class);

  private final DBusConnection connection;
  private final Runnable open;
  private final BusMenu menu;
  private final Consumer<Boolean> onVisibilityChange;
  private volatile Content content = Content.BLANK;
  private boolean registered;

  private BusTray(
      DBusConnection connection, List<Action> actions, Consumer<Boolean> onVisibilityChange) {
    this.connection = connection;
    this.open = actions.getFirst().run();
    this.menu = new BusMenu(actions);
    this.onVisibilityChange = onVisibilityChange;
  }

  /** The icon needs a connection of its own, because only disconnecting removes it. */
  static Optional<StatusIcon> open(
      Bus bus, Executor loop, List<Action> actions, Consumer<Boolean> onVisibilityChange) {
    try {
      var tray = new BusTray(bus.connection(), actions, onVisibilityChange);
      tray.export(loop);
      if (tray.register()) {
        return Optional.of(tray);
      }
    } catch (DBusException | DBusExecutionException e) {
      LOG.debug("No tray on the bus", e);
    }
    bus.close();
    return Optional.empty();
  }

  private void export(Executor loop) throws DBusException {
    connection.exportObject(this);
    connection.exportObject(menu);
    // A panel that restarts knows nothing of the icon.
    connection.addSigHandler(
        DBus.NameOwnerChanged.class,
        change -> {
          if (change.name.equals(StatusNotifierWatcher.NAME)) {
            loop.execute(this::watcherChanged);
          }
        });
    for (String signal :
        List.of("StatusNotifierHostRegistered", "StatusNotifierHostUnregistered")) {
      connection.addGenericSigHandler(
          DBusMatchRuleBuilder.create()
              .withType("signal")
              .withInterface(StatusNotifierWatcher.NAME)
              .withMember(signal)
              .build(),
          _ -> loop.execute(this::register));
    }
  }

  private void watcherChanged() {
    registered = false;
    register();
  }

  /** Returns whether there is a watcher. The icon shows only if the watcher also has a panel. */
  private boolean register() {
    if (!connection.isConnected()) {
      return false;
    }
    try {
      if (!registered) {
        watcher(StatusNotifierWatcher.class).register(connection.getUniqueName());
        registered = true;
      }
      Object hosted =
          watcher(Properties.class).Get(StatusNotifierWatcher.NAME, StatusNotifierWatcher.HAS_HOST);
      onVisibilityChange.accept(Boolean.TRUE.equals(hosted));
      return true;
    } catch (DBusException | DBusExecutionException e) {
      LOG.debug("The tray has gone", e);
      onVisibilityChange.accept(false);
      return false;
    }
  }

  private <T extends DBusInterface> T watcher(Class<T> type) throws DBusException {
    return connection.getRemoteObject(
        StatusNotifierWatcher.NAME, StatusNotifierWatcher.PATH, type, false);
  }

  @Override
  public void show(Content next) {
    content = next;
    try {
      connection.sendMessage(new NewIcon(PATH));
      connection.sendMessage(new NewToolTip(PATH));
      connection.sendMessage(menu.show(next.lines()));
    } catch (DBusException | DBusExecutionException e) {
      LOG.debug("The bus has gone", e);
      onVisibilityChange.accept(false);
    }
  }

  @Override
  public void activate(int x, int y) {
    open.run();
  }

  @Override
  public Map<String, Variant<?>> GetAll(String name) {
    Content now = content;
    var bytes = ByteBuffer.allocate(Content.SIZE * Content.SIZE * Integer.BYTES);
    bytes.asIntBuffer().put(now.pixels().duplicate());
    Object[] picture = {Content.SIZE, Content.SIZE, bytes.array()};
    Object[] tip = {
      "", List.of(), "Wakeline", Notification.escapeMarkup(String.join("\n", now.lines()))
    };
    return Map.of(
        "Category", new Variant<>("Communications"),
        "Id", new Variant<>("wakeline"),
        "Title", new Variant<>("Wakeline"),
        "Status", new Variant<>("Active"),
        "IconName", new Variant<>(""),
        "IconPixmap", new Variant<>(List.<Object[]>of(picture), "a(iiay)"),
        "ToolTip", new Variant<>(tip, "(sa(iiay)ss)"),
        "ItemIsMenu", new Variant<>(false),
        "Menu", new Variant<>(new DBusPath(DbusMenu.PATH)));
  }

  @Override
  public String getObjectPath() {
    return PATH;
  }

  @Override
  public void close() {
    connection.disconnect();
  }
}
