package wakeline.ui.chat.media;

import java.awt.Dimension;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;
import wakeline.io.UserFacingException;

/**
 * Decodes pictures under a limit on pixels, upright and scaled down. It blocks. An animation gives
 * its first frame.
 */
final class PictureDecoder {
  /** A phone's largest photo fits. A few kilobytes can claim many times as much. */
  private static final long MAX_PIXELS = 52_000_000;

  private static final int MAX_SIDE = 30_000;
  private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif", "bmp", "webp");
  private static final String UNREADABLE = "This is not a picture that Wakeline can show.";

  private PictureDecoder() {}

  /** Returns the picture, no larger than this many pixels each way. */
  static Bitmap decode(byte[] content, int maxWidth, int maxHeight) throws IOException {
    ImageIO.setUseCache(false);
    try {
      Dimension size = sizeOf(content);
      if ((long) size.width * size.height > MAX_PIXELS
          || Math.max(size.width, size.height) > MAX_SIDE) {
        throw new UserFacingException(
            "This picture is too large to show: %d × %d pixels."
                .formatted(size.width, size.height));
      }
      var scaler =
          Thumbnails.of(new ByteArrayInputStream(content)).imageType(BufferedImage.TYPE_INT_ARGB);
      boolean fits = size.width <= maxWidth && size.height <= maxHeight;
      BufferedImage pixels =
          (fits ? scaler.scale(1) : scaler.size(maxWidth, maxHeight)).asBufferedImage();
      // A photo that the camera has marked as turned comes back upright.
      boolean turned = (pixels.getWidth() > pixels.getHeight()) != (size.width > size.height);
      return new Bitmap(
          Pixels.toImage(pixels),
          turned ? size.height : size.width,
          turned ? size.width : size.height,
          0);
    } catch (UserFacingException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new UserFacingException(UNREADABLE, e);
    }
  }

  private static Dimension sizeOf(byte[] content) throws IOException {
    try (var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(content))) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
      ImageReader reader = readers.hasNext() ? readers.next() : null;
      if (reader == null || !FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
        throw new UserFacingException(UNREADABLE);
      }
      try {
        reader.setInput(input, true, true);
        return new Dimension(reader.getWidth(0), reader.getHeight(0));
      } finally {
        reader.dispose();
      }
    }
  }
}
