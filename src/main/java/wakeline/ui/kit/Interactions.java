package wakeline.ui.kit;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.FileChooser;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Handles keys, clicks, the focus and the clipboard in the same way in every pane. */
public final class Interactions {
  private Interactions() {}

  /** Runs the action for this key, which then reaches nothing inside the node. */
  public static void interceptKey(Node node, KeyCode code, Runnable action) {
    node.addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == code) {
            key.consume();
            action.run();
          }
        });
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

  /** Ignores the second click of a double click, which was aimed at the button that was there. */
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

  public static <N extends Node> N disabledWhen(ObservableValue<Boolean> condition, N node) {
    node.disableProperty().bind(condition);
    return node;
  }

  /** Unlike {@link Node#isFocusWithin}, this also holds while another window is in front. */
  public static boolean containsFocusOwner(Node node) {
    Node owner = node.getScene() == null ? null : node.getScene().getFocusOwner();
    return Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(node::equals);
  }

  public static void copyToClipboard(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  /** Asks where to save a file, and returns empty if the user cancels. */
  public static Optional<Path> chooseSaveFile(
      Window owner, String title, Path folder, String name, ExtensionFilter type) {
    var chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialDirectory(Files.isDirectory(folder) ? folder.toFile() : null);
    chooser.setInitialFileName(name);
    chooser.getExtensionFilters().add(type);
    return Optional.ofNullable(chooser.showSaveDialog(owner)).map(File::toPath);
  }

  /** Follows whether the node is in a window that is showing and not minimised. */
  public static ObservableValue<Boolean> isOnScreen(Node node) {
    return node.sceneProperty()
        .flatMap(Scene::windowProperty)
        .flatMap(
            window ->
                window instanceof Stage stage
                    ? stage.showingProperty().and(stage.iconifiedProperty().not())
                    : window.showingProperty())
        .orElse(false);
  }
}
