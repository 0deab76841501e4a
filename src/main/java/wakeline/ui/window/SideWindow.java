package wakeline.ui.window;

import static wakeline.ui.kit.Layouts.wrappingScroll;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Shows every dialog of the app, one at a time, beside the main window. Escape closes it. */
final class SideWindow {
  private final Stage owner;
  private final Appearance appearance;
  private @Nullable Stage stage;

  SideWindow(Stage owner, Appearance appearance) {
    this.owner = owner;
    this.appearance = appearance;
  }

  void show(String title, Region content) {
    close();
    // A scroll pane is transparent, even as the root.
    var root = new StackPane(wrappingScroll(styled(content, "side-window")));
    addStylesheet(root, SideWindow.class, "window.css");
    var scene = new Scene(root);
    appearance.applyTo(scene);
    for (String keys : List.of("Esc", "Shortcut+W")) {
      scene.getAccelerators().put(KeyCombination.keyCombination(keys), this::close);
    }
    var window = new Stage();
    window.initOwner(owner);
    window.setTitle(title);
    window.getIcons().setAll(owner.getIcons());
    window.setScene(scene);
    window.setOnShown(_ -> fit());
    stage = window;
    window.show();
  }

  /** Sizes the window to its content, and centres it over its owner. */
  void fit() {
    if (stage != null && stage.isShowing()) {
      stage.sizeToScene();
      // The size may not include the frame yet, so setting it needlessly would crop the content.
      Rectangle2D screen = Screen.getPrimary().getVisualBounds();
      if (stage.getHeight() > screen.getHeight()) {
        stage.setHeight(screen.getHeight());
      }
      if (stage.getWidth() > screen.getWidth()) {
        stage.setWidth(screen.getWidth());
      }
      stage.setX(owner.getX() + Math.max(0, owner.getWidth() - stage.getWidth()) / 2);
      stage.setY(owner.getY() + Math.max(0, owner.getHeight() - stage.getHeight()) / 3);
    }
  }

  void close() {
    if (stage != null) {
      stage.close();
      stage = null;
    }
  }
}
