package wakeline.ui.chat.media;

import static wakeline.ui.kit.Widgets.menuItem;
import static wakeline.ui.kit.Widgets.styled;

import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;

/** A picture that opens at full size, with a menu to copy and to save it. */
final class PictureButton extends Button {
  private final ImageView view = new ImageView();

  PictureButton(Media media, PictureSource picture, Image image) {
    view.setImage(image);
    view.setPreserveRatio(true);
    setGraphic(view);
    styled(this, "picture").setAccessibleText("Open the picture " + picture.name());
    setOnAction(_ -> PictureWindow.show(getScene().getWindow(), media, picture));
    var menu =
        new ContextMenu(
            menuItem("Open at full size", this::fire),
            menuItem("Copy picture", () -> media.copyPicture(picture)));
    picture
        .file()
        .ifPresent(
            file ->
                menu.getItems()
                    .add(
                        menuItem("Save picture…", () -> media.save(file, getScene().getWindow()))));
    setContextMenu(menu);
  }

  void fit(double width, double height) {
    view.setFitWidth(width);
    view.setFitHeight(height);
  }
}
