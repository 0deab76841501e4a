package wakeline.io;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Writes a file so that a crash or a full disk leaves the old one or the new one, never half. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** What goes into the file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The new file is for its owner's eyes only. A link is followed, and stays. */
  public static void replace(Path file, Content content) throws IOException {
    Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    Path folder = Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Path temporary = Files.createTempFile(folder, ".draft", null);
    try {
      try (OutputStream out = Files.newOutputStream(temporary)) {
        content.writeTo(out);
      }
      try (var written = FileChannel.open(temporary, WRITE)) {
        written.force(true);
      }
      FileRetry.replace(temporary, target);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
