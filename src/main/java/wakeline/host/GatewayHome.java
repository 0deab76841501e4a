package wakeline.host;

import java.io.File;
import java.io.IOException;

/**
 * Locates the folder where a gateway keeps its files.
 *
 * @param directory an absolute path on that host, which need not exist
 */
public record GatewayHome(Host host, String directory) {

  /** Finds a home, which may take a command over SSH. */
  @FunctionalInterface
  public interface Finder {
    /** Blocks, and fails with a message for the user. */
    GatewayHome find() throws IOException;
  }

  /** Returns the path of a file below the home. */
  public String path(String relative) {
    char separator = host instanceof LocalHost ? File.separatorChar : '/';
    return directory + ("/" + relative).replace('/', separator);
  }
}
