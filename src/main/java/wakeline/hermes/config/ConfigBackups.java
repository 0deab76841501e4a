package wakeline.hermes.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import wakeline.io.UserFacingException;

/** Keeps a copy on this computer of a config.yaml that a server is about to replace. */
public record ConfigBackups(Path folder) {

  /** The text may hold secrets, and a temporary file is readable only by its owner. */
  Path save(String text) throws IOException {
    try {
      Files.createDirectories(folder);
      String prefix = "config-" + LocalDate.now(ZoneId.systemDefault()) + "-";
      return Files.writeString(Files.createTempFile(folder, prefix, ".yaml"), text);
    } catch (IOException e) {
      throw new UserFacingException(
          "Wakeline could not keep a copy of config.yaml in "
              + folder
              + ", so it left the file alone.",
          e);
    }
  }
}
