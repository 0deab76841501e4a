package wakeline.ui.chat.media;

import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.setTooltip;
import static wakeline.ui.kit.Widgets.styled;

import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Attachment;
import wakeline.download.RemoteFile;
import wakeline.loop.Cancellable;
import wakeline.ui.kit.Icons;

/**
 * A small copy of one of the user's pictures, or an icon until it is there. Its height never
 * changes.
 */
final class ThumbnailView extends StackPane {
  /** Hermes gives the name of a deleted upload to the next one, which only the size tells apart. */
  private record Key(String attachmentId, long size, double height) {}

  private final Media media;
  private final String attachmentId;
  private final double height;
  private Cancellable watch = Cancellable.NONE;
  private Cancellable decode = Cancellable.NONE;
  private boolean shown;

  ThumbnailView(Media media, String chatId, Attachment picture, double height) {
    this.media = media;
    this.attachmentId = picture.id();
    this.height = height;
    RemoteFile file = RemoteFile.uploaded(chatId, picture.handle());
    Button placeholder =
        iconButton(
            Feather.IMAGE,
            "Load " + picture.name(),
            () -> {
              if (!picture.hasContent()) {
                media.downloads().fetch(file);
              }
            });
    styled(this, "thumbnail").getChildren().add(placeholder);
    setMinHeight(height + 2);
    setMaxHeight(height + 2);
    setPrefHeight(height + 2);
    sceneProperty()
        .subscribe(
            (_, scene) -> {
              watch.cancel();
              decode.cancel();
              if (scene == null || shown) {
                return;
              }
              if (picture.hasContent()) {
                load(
                    new PictureSource(
                        picture.name(), () -> media.contentOf(picture), Optional.empty()),
                    picture.size(),
                    placeholder);
              } else {
                watch =
                    media.watch(
                        file,
                        state -> {
                          state
                              .copy()
                              .filter(_ -> !shown)
                              .ifPresent(
                                  copy ->
                                      load(
                                          PictureSource.of(file, copy),
                                          state.size().orElse(0),
                                          placeholder));
                          explain(placeholder, state.problem());
                        });
              }
            });
  }

  @Override
  public double getBaselineOffset() {
    return BASELINE_OFFSET_SAME_AS_HEIGHT;
  }

  private void load(PictureSource source, long size, Button placeholder) {
    decode.cancel();
    decode =
        media
            .bitmaps()
            .load(
                new Key(attachmentId, size, height),
                source.fittedInto(2 * height, height),
                bitmap -> {
                  var button = new PictureButton(media, source, bitmap.image());
                  button.fit(
                      Math.min(2 * height, bitmap.width()), Math.min(height, bitmap.height()));
                  shown = true;
                  getChildren().setAll(button);
                },
                reason -> explain(placeholder, reason));
  }

  private static void explain(Button placeholder, String problem) {
    if (!problem.isEmpty()) {
      placeholder.setGraphic(Icons.of(Feather.ALERT_TRIANGLE));
      setTooltip(placeholder, () -> problem);
      placeholder.setAccessibleHelp(problem);
    }
  }
}
