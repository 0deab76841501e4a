package wakeline.demo.server;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.demo.wire.RefusalException;

/**
 * Serves the demo's sample files and the files that were attached to its chats, and no other file
 * of this computer.
 */
public record FileRoute(Path attachments) {
  static final String PATH = "/api/files/download";

  private static final Pattern SAMPLE = Pattern.compile("~/reports/(disk-use\\.(?:png|csv))");

  byte[] read(String path) {
    Matcher sample = SAMPLE.matcher(path);
    try {
      if (sample.matches()) {
        try (InputStream in =
            FileRoute.class.getResourceAsStream("/wakeline/demo/" + sample.group(1))) {
          return Objects.requireNonNull(in).readAllBytes();
        }
      }
      if (!attachments.equals(Path.of(path).getParent())) {
        throw new RefusalException(403, "Path outside managed files root");
      }
      return Files.readAllBytes(Path.of(path));
    } catch (IOException | InvalidPathException e) {
      throw new RefusalException(404, "File not found");
    }
  }
}
