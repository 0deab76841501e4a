package wakeline.ui.kit;

import static wakeline.ui.kit.Layouts.fold;
import static wakeline.ui.kit.Layouts.hiddenWhileEmpty;
import static wakeline.ui.kit.Layouts.ruledCard;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.codeArea;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Creates ruled lists of facts and states. A pane that uses them calls {@link #addStylesTo}. */
public final class Rows {
  private Rows() {}

  public static void addStylesTo(Region pane) {
    Widgets.addStylesheet(pane, Rows.class, "rows.css");
  }

  /** Creates a short, muted label that does not shrink. */
  public static Label aside(ObservableValue<String> text) {
    return unshrinkable(optionalText(text, Styles.TEXT_MUTED, "aside"));
  }

  public static Label badge(ObservableValue<Badge> badge, String styleClass) {
    var icon = Icons.blank();
    Label label = unshrinkable(optionalText(badge.map(Badge::text), "toned", styleClass));
    label.setGraphic(icon);

    badge.subscribe(
        now -> {
          icon.setIconCode(now.icon());
          now.tone().applyTo(label);
        });
    return label;
  }

  public static HBox across(Node... nodes) {
    return styled(new HBox(nodes), "across");
  }

  /** Creates a card with a {@link #row} for each item. It takes no room while there are none. */
  public static <T> VBox rowList(
      ObservableValue<List<T>> items, Function<T, ?> key, Function<ObservableValue<T>, Node> row) {
    return ChildLists.bindByKey(hiddenWhileEmpty(ruledCard()), items, key, row);
  }

  public static VBox row(Node... nodes) {
    return styled(new VBox(nodes), "row");
  }

  /** Creates a fold of raw text, which is hidden while empty and built when it first opens. */
  public static Node details(String title, ObservableValue<String> text) {
    TitledPane fold = styled(fold(title, null), "fold");
    fold.expandedProperty()
        .subscribe(
            (_, open) -> {
              if (open && fold.getContent() == null) {
                TextArea area = codeArea(title);
                area.textProperty().bind(text);
                area.prefRowCountProperty()
                    .bind(text.map(it -> Math.clamp(it.lines().count() + 1, 3, 14)));
                fold.setContent(area);
              }
            });
    return shownWhen(text.map(it -> !it.isEmpty()), fold);
  }
}
