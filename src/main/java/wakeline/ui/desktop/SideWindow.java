package wakeline.ui.desktop;

import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** A small window beside the main one, for one thing at a time. Escape closes it. */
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
    var scroll = new ScrollPane(styled(content, "side-window"));
    scroll.setFitToWidth(true);
    // A scroll pane is transparent, even as the root.
    var root = new StackPane(scroll);
    addStylesheet(root, SideWindow.class, "desktop.css");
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

  /** Sizes it to its content, over the middle of its owner. */
  void fit() {
    if (stage != null && stage.isShowing()) {
      stage.sizeToScene();
      stage.setHeight(
          Math.min(stage.getHeight(), Screen.getPrimary().getVisualBounds().getHeight()));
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
