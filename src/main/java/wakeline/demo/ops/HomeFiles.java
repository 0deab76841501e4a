package wakeline.demo.ops;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import wakeline.io.AtomicFiles;

/**
 * Writes the files of the demo's home from its loop, whose tasks cannot throw checked exceptions.
 */
public final class HomeFiles {
  private HomeFiles() {}

  public static void write(Path file, String text) {
    try {
      AtomicFiles.replace(file, text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
