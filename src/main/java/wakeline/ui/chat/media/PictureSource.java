package wakeline.ui.chat.media;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import wakeline.download.RemoteFile;

/**
 * A picture whose bytes are on this computer.
 *
 * @param file is empty for an attachment that has not been sent
 */
record PictureSource(String name, Content content, Optional<RemoteFile> file) {
  private static final int MAX_FULL_SIDE = 8_192;

  /** Reads the bytes. It blocks. */
  interface Content {
    byte[] read() throws IOException;
  }

  static PictureSource of(RemoteFile file, Path copy) {
    return new PictureSource(file.name(), () -> Files.readAllBytes(copy), Optional.of(file));
  }

  Bitmap fullSize() throws IOException {
    return PictureDecoder.decode(content.read(), MAX_FULL_SIDE, MAX_FULL_SIDE);
  }

  /** Returns the work that fits the picture into a box on the screen. */
  BitmapLoader.Work fittedInto(double width, double height) {
    double scale = Media.outputScale();
    return () ->
        PictureDecoder.decode(content.read(), (int) (width * scale), (int) (height * scale));
  }
}
