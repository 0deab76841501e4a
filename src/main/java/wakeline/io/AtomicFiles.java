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

  /** Writes the new file's bytes. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  public static void replace(Path file, byte[] content) throws IOException {
    replace(file, out -> out.write(content));
  }

  /**
   * Creates the folder if it is missing. Only the owner may read the new file. If the path is a
   * link, its target is replaced and the link stays.
   */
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
