package wakeline.desktop;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Writes a file so that a crash or a full disk leaves the old one or the new one, never half. */
public final class WholeFile {
  private WholeFile() {}

  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The new file is for its owner's eyes only. A link is followed, and stays. */
  public static void replace(Path file, Content content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Path draft = Files.createTempFile(folder, ".draft", null);
    try {
      try (OutputStream out = Files.newOutputStream(draft)) {
        content.writeTo(out);
      }
      try (var written = FileChannel.open(draft, WRITE)) {
        written.force(true);
      }
      FileRetry.replace(draft, target);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
