package wakeline.ui.kit;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;

import atlantafx.base.theme.Styles;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Creates controls in the house style, which {@code kit.css} defines. */
public final class Widgets {
  private Widgets() {}

  public static <N extends Node> N styled(N node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  /** Creates a label that wraps and is never cut short. */
  public static Label text(String text, String... styleClasses) {
    Label label = label(text, styleClasses);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  public static Label text(ObservableValue<String> text, String... styleClasses) {
    Label label = text("", styleClasses);
    label.textProperty().bind(text);
    return label;
  }

  /** Creates a wrapping label that takes no room while it is empty. */
  public static Label optionalText(ObservableValue<String> text, String... styleClasses) {
    Label label = text(text, styleClasses);
    return shownWhen(label.textProperty().isNotEmpty(), label);
  }

  /** Creates a label of one line, which ends in an ellipsis if it lacks room. */
  public static Label label(String text, String... styleClasses) {
    return styled(shaped(new Label(text)), styleClasses);
  }

  public static Button button(String text, Runnable action, String... styleClasses) {
    var button = new Button(text);
    button.setMnemonicParsing(false);
    button.setOnAction(_ -> action.run());
    return styled(unshrinkable(button), styleClasses);
  }

  public static Button button(Ikon icon, String text, Runnable action, String... styleClasses) {
    Button button = button(text, action, styleClasses);
    button.setGraphic(Icons.of(icon));
    return button;
  }

  public static Button smallButton(String text, Runnable action) {
    return button(text, action, Styles.SMALL);
  }

  /** Creates a button that shows only an icon. Tooltips and screen readers give its name. */
  public static Button iconButton(Ikon icon, String name, Runnable action) {
    Button button = button(icon, "", action, Styles.BUTTON_ICON, Styles.FLAT);
    setTooltip(button, () -> name);
    button.setAccessibleText(name);
    return button;
  }

  public static Button closeButton(String name, Runnable action) {
    return iconButton(Feather.X, name, action);
  }

  /** Creates a button that reads "Copied" from its click until its focus changes. */
  public static Button copyButton(String name, Runnable copy) {
    Button button = button("Copy", copy);
    button.setAccessibleText(name);
    button.addEventHandler(ActionEvent.ACTION, _ -> button.setText("Copied"));
    button.focusedProperty().subscribe(() -> button.setText("Copy"));
    return button;
  }

  public static MenuItem menuItem(String text, Runnable action) {
    var item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    return item;
  }

  /** Creates a tinted line with an icon and any actions. It is hidden while the notice is null. */
  public static HBox banner(ObservableValue<@Nullable Notice> notice, Node... actions) {
    var icon = Icons.blank();
    Label label = text("");
    HBox banner = styled(new HBox(icon, growing(label)), "banner");
    banner.getChildren().addAll(actions);
    notice.subscribe(
        current -> {
          if (current != null) {
            icon.setIconCode(current.tone().icon());
            label.setText(current.text());
            current.tone().applyTo(banner);
          }
        });
    return shownWhen(isPresent(notice), banner);
  }

  public static HBox banner(Notice notice, Node... actions) {
    return banner(new SimpleObjectProperty<>(notice), actions);
  }

  /**
   * Creates the tooltip when the pointer arrives, because each is a window with a scene to style.
   */
  public static void setTooltip(Control control, Supplier<String> text) {
    control.addEventHandler(
        MouseEvent.MOUSE_ENTERED, _ -> control.setTooltip(new Tooltip(text.get())));
  }

  public static HBox dismissibleBanner(ObjectProperty<@Nullable Notice> notice) {
    return banner(notice, closeButton("Dismiss", () -> notice.set(null)));
  }

  /** Creates a text area for output that can be selected and copied. */
  public static TextArea codeArea(String name) {
    var area = styled(new TextArea(), "code");
    area.setAccessibleText(name);
    area.setEditable(false);
    return area;
  }

  /** Creates what a pane shows when it has no content. */
  public static VBox emptyState(Ikon icon, String title, String help) {
    return styled(
        new VBox(Icons.of(icon), text(title, Styles.TITLE_3), text(help, Styles.TEXT_MUTED)),
        "empty-state");
  }

  public static ObservableValue<Boolean> isPresent(ObservableValue<?> nullable) {
    return nullable.map(_ -> true).orElse(false);
  }

  /** Adds a stylesheet from the package of the owner. */
  public static void addStylesheet(Region root, Class<?> owner, String name) {
    root.getStylesheets().add(Theme.resource(owner, name));
  }
}
