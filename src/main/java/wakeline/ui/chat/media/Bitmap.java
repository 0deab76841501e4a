package wakeline.ui.chat.media;

import javafx.scene.image.Image;

/**
 * Pixels that are ready to show.
 *
 * @param width that of the source, which may have been scaled down
 * @param baseline how far down a formula stands on the line of its text
 */
record Bitmap(Image image, int width, int height, double baseline) {
  long pixels() {
    return (long) (image.getWidth() * image.getHeight());
  }
}
