package wakeline.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import wakeline.ui.fxinternals.TextShaping;

/** Small controls in the house style; their looks are in {@code kit.css}. */
public final class Widgets {
  private Widgets() {}

  public static <N extends Node> N styled(N node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  /** A label that wraps and is never cut short. */
  public static Label text(String text, String... styleClasses) {
    Label label = TextShaping.shaped(new Label(text));
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return styled(label, styleClasses);
  }

  public static Button button(String text, Runnable action, String... styleClasses) {
    var button = new Button(text);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    return styled(button, styleClasses);
  }

  /** A button that shows only an icon, and gives its name to tooltips and screen readers. */
  public static Button iconButton(Ikon icon, String name, Runnable action) {
    Button button = button("", action, Styles.BUTTON_ICON, Styles.FLAT);
    button.setGraphic(Icons.of(icon));
    button.setAccessibleText(name);
    button.setTooltip(new Tooltip(name));
    return button;
  }

  public static Region spacer() {
    var spacer = new Region();
    HBox.setHgrow(spacer, Priority.ALWAYS);
    VBox.setVgrow(spacer, Priority.ALWAYS);
    return spacer;
  }

  public static VBox card(Node... children) {
    return styled(new VBox(children), "panel");
  }

  /** Shows the node only while the condition holds; hidden, it takes no room. */
  public static <N extends Node> N shownWhen(ObservableValue<Boolean> condition, N node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(node.visibleProperty());
    return node;
  }

  /** Unlike {@link Node#isFocusWithin}, this also holds while another window is in front. */
  public static boolean containsFocusOwner(Node node) {
    Node owner = node.getScene() == null ? null : node.getScene().getFocusOwner();
    return Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(node::equals);
  }

  /** A tinted line with an icon and any actions, present only while there is a notice. */
  public static HBox banner(ObservableValue<@Nullable Notice> notice, Node... actions) {
    var icon = Icons.blank();
    Label label = text("");
    label.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(label, Priority.ALWAYS);
    HBox banner = styled(new HBox(icon, label), "banner");
    banner.getChildren().addAll(actions);
    notice.subscribe(
        now -> {
          if (now != null) {
            icon.setIconCode(now.tone().icon());
            label.setText(now.text());
            now.tone().applyTo(banner);
          }
        });
    return shownWhen(notice.map(_ -> true).orElse(false), banner);
  }

  /** What a pane shows when it has nothing else to show. */
  public static VBox emptyState(Ikon icon, String title, String help) {
    return styled(
        new VBox(Icons.of(icon), text(title, Styles.TITLE_3), text(help, Styles.TEXT_MUTED)),
        "empty-state");
  }

  /** For buttons whose place another takes: the second click of a double click would hit that. */
  public static <N extends Node> N singleClicksOnly(N node) {
    node.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        press -> {
          if (press.getClickCount() > 1) {
            press.consume();
          }
        });
    return node;
  }

  /** Makes Tab move the focus on, which a text area otherwise does only for Ctrl+Tab. */
  public static void letTabLeave(TextArea area) {
    area.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && !key.isControlDown()) {
            key.consume();
            area.fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, true, false, false));
          }
        });
  }

  /** Adds the stylesheet that sits beside a view's class. */
  public static void addStylesheet(Region root, Class<?> owner, String name) {
    root.getStylesheets().add(Theme.resource(owner, name));
  }
}
