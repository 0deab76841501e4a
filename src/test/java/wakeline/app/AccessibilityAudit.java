package wakeline.app;

import atlantafx.base.controls.ToggleSwitch;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.Slider;
import javafx.scene.control.Spinner;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TitledPane;
import javafx.scene.control.Toggle;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.Region;
import javafx.scene.text.Text;
import org.fxmisc.richtext.GenericStyledArea;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.ui.kit.Theme;

/** Walks a scene for what would shut somebody out. Each fault is a sentence. FX thread. */
final class AccessibilityAudit {
  private static final Set<String> TONES = Set.of("good", "warn", "bad");
  private static final int MAX_TABS = 500;

  private final Scene scene;

  private AccessibilityAudit(Scene scene) {
    this.scene = scene;
  }

  static List<String> of(Scene scene) {
    var audit = new AccessibilityAudit(scene);
    audit.settle();
    return Stream.of(audit.nameless(), audit.colourAlone(), audit.unreachable(), audit.unzoomed())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** Every node that is visible, parents first. */
  static Stream<Node> showing(Node node) {
    if (!node.isVisible()) {
      return Stream.of();
    }
    return node instanceof Parent parent
        ? Stream.concat(
            Stream.of(node),
            List.copyOf(parent.getChildrenUnmodifiable()).stream()
                .flatMap(AccessibilityAudit::showing))
        : Stream.of(node);
  }

  private List<String> nameless() {
    return controls().filter(it -> name(it).isBlank()).map(it -> "No name: " + where(it)).toList();
  }

  /**
   * A tone needs a shape, words or an icon: its own, or those of a legend beside it in the same
   * tone.
   */
  private List<String> colourAlone() {
    return showing(scene.getRoot())
        .filter(node -> !tone(node).isEmpty() && !hasShapeOfItsOwn(node))
        .filter(
            node ->
                node.getParent().getChildrenUnmodifiable().stream()
                    .filter(beside -> tone(beside).equals(tone(node)))
                    .flatMap(AccessibilityAudit::showing)
                    .noneMatch(it -> it instanceof Text text && !text.getText().isBlank()))
        .map(it -> "Colour alone: " + where(it))
        .toList();
  }

  /**
   * Returns whether its like are shown in other tones too, and each of those is filled differently.
   */
  private boolean hasShapeOfItsOwn(Node node) {
    List<Node> others =
        showing(scene.getRoot())
            .filter(
                it ->
                    it.getStyleClass().equals(node.getStyleClass()) && !tone(it).equals(tone(node)))
            .toList();
    return !others.isEmpty()
        && others.stream().noneMatch(it -> fillInsets(it).equals(fillInsets(node)));
  }

  private static List<Insets> fillInsets(Node node) {
    return node instanceof Region region && region.getBackground() != null
        ? region.getBackground().getFills().stream().map(BackgroundFill::getInsets).toList()
        : List.of();
  }

  private static List<String> tone(Node node) {
    return node.getPseudoClassStates().stream()
        .map(PseudoClass::getPseudoClassName)
        .filter(TONES::contains)
        .toList();
  }

  /** Presses Tab until the focus comes round again. Arrow keys move within a group of toggles. */
  private List<String> unreachable() {
    List<Node> controls = controls().toList();
    Set<Node> reached = new HashSet<>();
    if (scene.getFocusOwner() == null) {
      controls.stream().filter(Node::isFocusTraversable).findFirst().ifPresent(Node::requestFocus);
    }
    for (int i = 0; i < MAX_TABS && scene.getFocusOwner() != null; i++) {
      scene
          .getFocusOwner()
          .fireEvent(
              new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, false, false, false));
      if (!reached.add(scene.getFocusOwner())) {
        break;
      }
    }
    Stream<Node> missed = controls.stream().filter(it -> group(it).noneMatch(reached::contains));
    // A click may be a short cut for a control that is beside it.
    Stream<Node> forMouse =
        showing(scene.getRoot())
            .filter(it -> it.getOnMouseClicked() != null && !it.isDisabled())
            .filter(
                it ->
                    Stream.concat(showing(it.getParent()), ancestors(it))
                        .noneMatch(reached::contains));
    return Stream.concat(missed, forMouse)
        .map(it -> "Out of the keyboard's reach: " + where(it))
        .toList();
  }

  private List<String> unzoomed() {
    Map<Text, Double> before = new LinkedHashMap<>();
    words().forEach(text -> before.put(text, text.getFont().getSize()));
    zoom(150);
    List<String> faults =
        words()
            .filter(text -> text.getFont().getSize() < before.getOrDefault(text, 0.0) * 1.4)
            .map(it -> "Does not zoom: " + where(it))
            .toList();
    zoom(100);
    return faults;
  }

  private void zoom(int percent) {
    Theme.zoom(scene, percent);
    settle();
  }

  private void settle() {
    scene.getRoot().applyCss();
    scene.getRoot().layout();
  }

  private Stream<Text> words() {
    return showing(scene.getRoot())
        .filter(
            it -> it instanceof Text text && !(it instanceof FontIcon) && !text.getText().isBlank())
        .map(Text.class::cast);
  }

  /** Those that a person can work, but not the menu bar, nor the parts of another control. */
  private Stream<Node> controls() {
    return showing(scene.getRoot())
        .filter(it -> isControl(it) && !it.isDisabled())
        .filter(it -> ancestors(it).noneMatch(AccessibilityAudit::hasParts));
  }

  private static boolean hasParts(Node node) {
    return node instanceof MenuBar
        || node instanceof ComboBoxBase
        || node instanceof Spinner
        || node instanceof TextInputControl;
  }

  private static boolean isControl(Node node) {
    return Stream.of(
            ButtonBase.class,
            TextInputControl.class,
            ComboBoxBase.class,
            ChoiceBox.class,
            Spinner.class,
            Slider.class,
            ListView.class,
            TableView.class,
            TitledPane.class,
            ToggleSwitch.class,
            GenericStyledArea.class)
        .anyMatch(kind -> kind.isInstance(node));
  }

  private static Stream<?> group(Node node) {
    return node instanceof Toggle toggle && toggle.getToggleGroup() != null
        ? toggle.getToggleGroup().getToggles().stream()
        : Stream.of(node);
  }

  private static String name(Node node) {
    if (node.getAccessibleText() != null) {
      return node.getAccessibleText();
    }
    if (node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Label label) {
      return label.getText();
    }
    return node instanceof Labeled labeled ? Objects.toString(labeled.getText(), "") : "";
  }

  private static Stream<Node> ancestors(Node node) {
    return Stream.iterate(node.getParent(), Objects::nonNull, Node::getParent);
  }

  private static String where(Node node) {
    String view =
        ancestors(node)
            .map(Node::getClass)
            .filter(type -> type.getName().startsWith("wakeline."))
            .map(Class::getSimpleName)
            .findFirst()
            .orElse("the window");
    String words = node instanceof Text text ? text.getText() : name(node);
    return "%s “%s” in %s".formatted(node.getTypeSelector(), words, view);
  }
}
