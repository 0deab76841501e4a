package wakeline.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces files whole, so that a reader or a crash never meets half of one. */
final class AtomicFile {
  private AtomicFile() {}

  static void write(Path file, String text) {
    try {
      Files.createDirectories(file.resolveSibling(""));
      Path draft = file.resolveSibling(file.getFileName() + ".tmp");
      Files.write(draft, text.getBytes(UTF_8));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
