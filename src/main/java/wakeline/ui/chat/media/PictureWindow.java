package wakeline.ui.chat.media;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.copyButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Group;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;
import wakeline.loop.Cancellable;
import wakeline.ui.kit.Theme;

/** Shows one picture in a window of its own, whole or at its actual size. Escape closes it. */
final class PictureWindow {
  private PictureWindow() {}

  static void show(Window owner, Media media, PictureSource picture) {
    var stage = new Stage();
    var view = new ImageView();
    view.setPreserveRatio(true);
    view.setAccessibleText(picture.name());
    var scroll = new ScrollPane(new StackPane(new Group(view)));
    scroll.setFitToWidth(true);
    scroll.setFitToHeight(true);
    scroll.setPannable(true);
    var actualSize = new ToggleButton("Actual size");
    Runnable fit =
        () -> {
          boolean shrinks = view.getImage() != null && !actualSize.isSelected();
          view.setFitWidth(
              shrinks ? Math.min(view.getImage().getWidth(), scroll.getWidth() - 4) : 0);
          view.setFitHeight(
              shrinks ? Math.min(view.getImage().getHeight(), scroll.getHeight() - 4) : 0);
        };
    Stream.of(view.imageProperty(), actualSize.selectedProperty(), scroll.layoutBoundsProperty())
        .forEach(it -> it.subscribe((_, _) -> fit.run()));

    Label status = growing(label("Opening…", Styles.TEXT_MUTED));
    HBox bar =
        styled(
            actionRow(
                status, actualSize, copyButton("Copy picture", () -> media.copyPicture(picture))),
            "picture-bar");
    picture
        .file()
        .ifPresent(file -> bar.getChildren().add(button("Save…", () -> media.save(file, stage))));
    Cancellable loading =
        media
            .bitmaps()
            .loadOnce(
                picture::fullSize,
                bitmap -> {
                  view.setImage(bitmap.image());
                  status.setText(bitmap.width() + " × " + bitmap.height() + " pixels");
                },
                status::setText);

    var root = new BorderPane(scroll, bar, null, null, null);
    addStylesheet(root, PictureWindow.class, "media.css");
    var scene = new Scene(root, owner.getWidth() * 0.9, owner.getHeight() * 0.9);
    Theme.install(scene);
    for (String keys : List.of("Esc", "Shortcut+W")) {
      scene.getAccelerators().put(KeyCombination.keyCombination(keys), stage::close);
    }
    scene
        .getAccelerators()
        .put(KeyCombination.keyCombination("Shortcut+C"), () -> media.copyPicture(picture));
    stage.initOwner(owner);
    stage.setTitle(picture.name());
    if (owner instanceof Stage main) {
      stage.getIcons().setAll(main.getIcons());
    }
    stage.setScene(scene);
    stage.setOnHidden(_ -> loading.cancel());
    stage.show();
  }
}
