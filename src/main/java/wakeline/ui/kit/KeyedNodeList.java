package wakeline.ui.kit;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/**
 * Keeps one node for each item of a list that is replaced whole. The node outlives its item's
 * changes, so a poll takes away neither the focus nor an open fold.
 */
public final class KeyedNodeList<T> {
  private record Slot<T>(ObjectProperty<T> item, Node node) {}

  private final Pane parent;
  private final Function<T, ?> key;
  private final Function<ObservableValue<T>, Node> nodeFactory;
  private Map<Object, Slot<T>> slots = new HashMap<>();

  private KeyedNodeList(
      Pane parent, Function<T, ?> key, Function<ObservableValue<T>, Node> nodeFactory) {
    this.parent = parent;
    this.key = key;
    this.nodeFactory = nodeFactory;
  }

  /** Fills the parent, in the order of the items. */
  public static <T, P extends Pane> P bind(
      P parent,
      ObservableValue<List<T>> items,
      Function<T, ?> key,
      Function<ObservableValue<T>, Node> nodeFactory) {
    items.subscribe(new KeyedNodeList<>(parent, key, nodeFactory)::update);
    return parent;
  }

  private void update(List<T> items) {
    Map<Object, Slot<T>> next = new LinkedHashMap<>();
    for (T item : items) {
      Slot<T> slot = slots.get(key.apply(item));
      if (slot == null) {
        var property = new SimpleObjectProperty<T>(item);
        slot = new Slot<>(property, nodeFactory.apply(property));
      } else if (!item.equals(slot.item().get())) {
        slot.item().set(item);
      }
      next.put(key.apply(item), slot);
    }
    slots = next;
    List<Node> nodes = next.values().stream().map(Slot::node).toList();
    if (!nodes.equals(parent.getChildren())) {
      parent.getChildren().setAll(nodes);
      nodes.forEach(node -> node.getStyleClass().remove("first"));
      nodes.stream().limit(1).forEach(node -> node.getStyleClass().add("first"));
    }
  }
}
