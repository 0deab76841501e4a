package wakeline.ui.chat.media;

import java.time.Instant;
import java.util.EnumSet;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Dimension2D;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import wakeline.download.DownloadState;
import wakeline.download.DownloadState.Phase;
import wakeline.download.RemoteFile;
import wakeline.loop.Cancellable;

/**
 * A file of the agent's: a picture once that can be shown, and otherwise a card. It is followed
 * only while it is in view.
 */
final class FileView extends Region {
  private static final double MAX_PICTURE_WIDTH = 730;
  private static final double MAX_PICTURE_HEIGHT = 380;
  private static final double MAX_CARD_WIDTH = 460;

  private record Key(String path, Instant version) {}

  private final Media media;
  private final Supplier<RemoteFile> file;
  private final Key key;

  /** It is null while the node is out of view. */
  private final ObservableValue<@Nullable String> folderInView;

  private @Nullable FileCard card;
  private @Nullable PictureButton picture;
  private DownloadState state = DownloadState.UNKNOWN;
  private String problem = "";
  private boolean decoding;
  private Cancellable watch = Cancellable.NONE;
  private Cancellable decode = Cancellable.NONE;

  /**
   * Takes the file anew at each use, because the chat's folder is not known until it is attached.
   */
  FileView(Media media, Supplier<RemoteFile> file) {
    this.media = media;
    this.file = file;
    this.key = new Key(file.get().path(), file.get().version());
    update();
    folderInView = sceneProperty().flatMap(_ -> media.folder());
    folderInView.subscribe(
        (_, folder) -> {
          watch.cancel();
          decode.cancel();
          decoding = false;
          watch =
              folder == null || picture != null
                  ? Cancellable.NONE
                  : media.watch(file.get(), this::onState);
        });
  }

  private void onState(DownloadState next) {
    state = next;
    if (file.get().isPicture()
        && next.copy().isPresent()
        && !decoding
        && picture == null
        && problem.isEmpty()) {
      decoding = true;
      var source = PictureSource.of(file.get(), next.copy().get());
      decode =
          media
              .bitmaps()
              .load(
                  key,
                  source.fittedInto(MAX_PICTURE_WIDTH, MAX_PICTURE_HEIGHT),
                  bitmap -> {
                    media.sizes().put(key, new Dimension2D(bitmap.width(), bitmap.height()));
                    picture = new PictureButton(media, source, bitmap.image());
                    getChildren().setAll(picture);
                  },
                  reason -> {
                    problem = reason;
                    update();
                  });
    }
    update();
  }

  /** A picture that is on this computer comes too soon for a card to be worth showing. */
  private void update() {
    boolean aboutToShow =
        file.get().isPicture()
            && problem.isEmpty()
            && (state.phase() == Phase.LOOKING || state.phase() == Phase.DONE);
    if (picture == null && (card != null || !aboutToShow)) {
      if (card == null) {
        card = new FileCard(file.get());
        getChildren().setAll(card);
      }
      card.show(media, file.get(), state, problem);
      requestLayout();
    }
  }

  /** Room is kept for a picture that is on its way, so that the text below it need not move. */
  private boolean hasPictureHeight() {
    return picture != null
        || (file.get().isPicture()
            && problem.isEmpty()
            && EnumSet.of(Phase.LOOKING, Phase.LOADING, Phase.DONE).contains(state.phase()));
  }

  private Dimension2D pictureSize() {
    Dimension2D size =
        media.sizes().getOrDefault(key, new Dimension2D(MAX_CARD_WIDTH, MAX_PICTURE_HEIGHT));
    double scale =
        Math.min(
            1,
            Math.min(
                Math.min(getPrefWidth(), MAX_PICTURE_WIDTH) / size.getWidth(),
                MAX_PICTURE_HEIGHT / size.getHeight()));
    return new Dimension2D(
        Math.max(1, size.getWidth() * scale), Math.max(1, size.getHeight() * scale));
  }

  @Override
  public double getBaselineOffset() {
    return BASELINE_OFFSET_SAME_AS_HEIGHT;
  }

  @Override
  protected double computePrefHeight(double width) {
    double cardHeight = card == null || picture != null ? 0 : card.prefHeight(cardWidth());
    return Math.max(cardHeight, hasPictureHeight() ? Math.ceil(pictureSize().getHeight()) + 2 : 0);
  }

  @Override
  protected void layoutChildren() {
    if (picture != null) {
      picture.fit(pictureSize().getWidth(), pictureSize().getHeight());
      picture.autosize();
    } else if (card != null) {
      card.resize(cardWidth(), prefHeight(-1));
    }
  }

  private double cardWidth() {
    return Math.min(getPrefWidth(), MAX_CARD_WIDTH);
  }
}
