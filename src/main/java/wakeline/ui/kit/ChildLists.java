package wakeline.ui.kit;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** Keeps the children of a pane in step with a list that is replaced whole. */
public final class ChildLists {
  private record Slot<T>(ObjectProperty<T> item, Node node) {}

  private ChildLists() {}

  /** Creates every node again whenever the list changes. */
  public static <T, P extends Pane> P bind(
      P parent, ObservableValue<List<T>> items, Function<T, Node> factory) {
    items.subscribe(all -> parent.getChildren().setAll(all.stream().map(factory).toList()));
    return parent;
  }

  /** Keeps one node for each key, so that a poll takes away neither the focus nor an open fold. */
  public static <T, P extends Pane> P bindByKey(
      P parent,
      ObservableValue<List<T>> items,
      Function<T, ?> key,
      Function<ObservableValue<T>, Node> factory) {
    Map<Object, Slot<T>> slots = new HashMap<>();
    items.subscribe(
        all -> {
          Set<Node> nodes = new LinkedHashSet<>();
          for (T item : all) {
            Slot<T> slot = slots.computeIfAbsent(key.apply(item), _ -> slot(item, factory));
            if (!item.equals(slot.item().get())) {
              slot.item().set(item);
            }
            nodes.add(slot.node());
          }
          slots.values().removeIf(slot -> !nodes.contains(slot.node()));
          if (!List.copyOf(nodes).equals(parent.getChildren())) {
            parent.getChildren().setAll(nodes);
          }
        });
    return parent;
  }

  private static <T> Slot<T> slot(T item, Function<ObservableValue<T>, Node> factory) {
    var property = new SimpleObjectProperty<T>(item);
    return new Slot<>(property, factory.apply(property));
  }
}
