package wakeline.ui.health;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import wakeline.ui.kit.Icons;

/** The small controls that the pane's pages share; their looks are in {@code health.css}. */
final class HealthWidgets {
  private HealthWidgets() {}

  /** A label that wraps, and takes no room while it is empty. */
  static Label line(ObservableValue<String> text, String... styleClasses) {
    Label label = text("", styleClasses);
    label.textProperty().bind(text);
    return shownWhen(label.textProperty().isNotEmpty(), label);
  }

  /** A short, muted label that neither wraps nor shrinks. */
  static Label aside(ObservableValue<String> text) {
    Label label = line(text, Styles.TEXT_MUTED, "aside");
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  static Label badge(ObservableValue<Badge> badge, String styleClass) {
    var icon = Icons.blank();
    Label label = line(badge.map(Badge::text), "toned", styleClass);
    label.setGraphic(icon);
    label.setMinWidth(Region.USE_PREF_SIZE);
    badge.subscribe(
        now -> {
          icon.setIconCode(now.icon());
          now.tone().applyTo(label);
        });
    return label;
  }

  static HBox across(Node... nodes) {
    return styled(new HBox(nodes), "across");
  }

  /** A panel for rows. */
  static VBox list() {
    return column("panel", "rows");
  }

  /** A box that takes no room while it has no children. */
  static VBox column(String... styleClasses) {
    var box = styled(new VBox(), styleClasses);
    return shownWhen(Bindings.isNotEmpty(box.getChildren()), box);
  }

  static VBox row(Node... nodes) {
    return styled(new VBox(nodes), "row");
  }

  /** Takes the width that its neighbours leave. */
  static <R extends Region> R wide(R region) {
    region.setMinWidth(0);
    region.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(region, Priority.ALWAYS);
    return region;
  }

  /** Closed at first. Its content is built when it first opens. */
  static TitledPane fold(String title, Supplier<Node> content) {
    var fold = styled(new TitledPane(title, null), "fold");
    fold.setAnimated(false);
    fold.setExpanded(false);
    fold.expandedProperty()
        .subscribe(
            open -> {
              if (open && fold.getContent() == null) {
                fold.setContent(content.get());
              }
            });
    return fold;
  }

  /** A fold of raw text that can be copied, present only while there is some. */
  static Node details(String title, ObservableValue<String> text) {
    return shownWhen(
        text.map(it -> !it.isEmpty()),
        fold(
            title,
            () -> {
              var area = styled(new TextArea(), "code");
              area.setEditable(false);
              area.setAccessibleText(title);
              area.textProperty().bind(text);
              area.prefRowCountProperty()
                  .bind(text.map(it -> Math.clamp(it.lines().count() + 1, 3, 14)));
              return area;
            }));
  }
}
