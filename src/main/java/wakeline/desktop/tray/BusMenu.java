package wakeline.desktop.tray;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.util.Pair;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;
import wakeline.desktop.dbus.DbusMenu;

/** Lists the state and then the actions of a {@link BusTray}. The bus's thread reads it. */
final class BusMenu extends ReadOnlyProperties implements DbusMenu {
  /** Actions count from 1 and status lines from here, so an action's id never changes. */
  private static final int FIRST_LINE = 100;

  private final List<StatusIcon.Action> actions;
  private List<String> lines = List.of();
  private int revision;

  BusMenu(List<StatusIcon.Action> actions) {
    this.actions = actions;
  }

  /** Returns the signal that announces the change. */
  synchronized LayoutUpdated show(List<String> next) throws DBusException {
    lines = next;
    revision++;
    return new LayoutUpdated(PATH, new UInt32(revision), 0);
  }

  @Override
  public synchronized Pair<UInt32, Layout> layout(int parent, int depth, List<String> names) {
    var children = new ArrayList<Variant<?>>();
    Map<String, Variant<?>> own = Map.of("children-display", new Variant<>("submenu"));
    for (Item item : items(List.of(), names)) {
      if (parent == 0) {
        children.add(new Variant<>(new Layout(item.id, item.properties, List.of())));
      } else if (parent == item.id) {
        own = item.properties;
      }
    }
    return new Pair<>(new UInt32(revision), new Layout(parent, own, children));
  }

  @Override
  public synchronized List<Item> items(List<Integer> ids, List<String> names) {
    var items = new ArrayList<Item>();
    for (String line : lines) {
      items.add(labelled(FIRST_LINE + 1 + items.size(), line, false));
    }
    items.add(new Item(FIRST_LINE, Map.of("type", new Variant<>("separator"))));
    for (int i = 0; i < actions.size(); i++) {
      items.add(labelled(i + 1, actions.get(i).label(), true));
    }
    return items.stream().filter(item -> ids.isEmpty() || ids.contains(item.id)).toList();
  }

  @Override
  public void event(int id, String kind, Variant<?> data, UInt32 time) {
    if (kind.equals("clicked") && id >= 1 && id <= actions.size()) {
      actions.get(id - 1).run().run();
    }
  }

  @Override
  public boolean needsUpdate(int id) {
    return false;
  }

  @Override
  public Map<String, Variant<?>> GetAll(String interfaceName) {
    return Map.of("Version", new Variant<>(new UInt32(2)), "Status", new Variant<>("normal"));
  }

  @Override
  public String getObjectPath() {
    return PATH;
  }

  private static Item labelled(int id, String label, boolean enabled) {
    // A single underscore would mark a mnemonic.
    return new Item(
        id,
        Map.of(
            "label", new Variant<>(label.replace("_", "__")), "enabled", new Variant<>(enabled)));
  }
}
