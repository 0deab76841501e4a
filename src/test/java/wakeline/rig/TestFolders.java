package wakeline.rig;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.condition.OS;

/** Throwaway folders, for code that also runs outside JUnit. */
public final class TestFolders {
  private TestFolders() {}

  /** Aborts the calling test where links cannot be made, as on Windows without a privilege. */
  public static Path link(Path link, Path target) throws IOException {
    try {
      Files.createSymbolicLink(link, target);
    } catch (FileSystemException e) {
      if (!OS.WINDOWS.isCurrentOs()) {
        throw e;
      }
    }
    // Wine reports success and makes nothing.
    assumeTrue(Files.isSymbolicLink(link), "Symbolic links cannot be made here");
    return link;
  }

  public static void delete(Path root) throws IOException {
    if (Files.exists(root)) {
      try (var files = Files.walk(root)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
