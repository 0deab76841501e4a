package wakeline.rig;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/**
 * Gives every {@code @TempDir} its real path, so that it equals what a program reports: macOS
 * reaches its temporary folder by a link, and Windows by an 8.3 name. On macOS that folder's path
 * also leaves too little room for a socket's, so {@code /tmp} is used.
 */
public final class ShortTempDirs implements TempDirFactory {
  @Override
  public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension)
      throws IOException {
    Path parent = Path.of(OS.MAC.isCurrentOs() ? "/tmp" : System.getProperty("java.io.tmpdir"));
    return Files.createTempDirectory(parent, "junit-").toRealPath();
  }
}
