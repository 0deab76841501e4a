package wakeline.host;

import java.io.File;
import java.io.IOException;

/**
 * Where a gateway keeps its files.
 *
 * @param directory an absolute path on that host, which need not exist
 */
public record GatewayHome(Host host, String directory) {

  /** A site that may take a command over SSH to find. */
  @FunctionalInterface
  public interface Finder {
    /** Blocks, and fails with a sentence for the user. */
    GatewayHome find() throws IOException;
  }

  /** The path of a file below the home. */
  public String path(String relative) {
    char separator = host instanceof LocalHost ? File.separatorChar : '/';
    return directory + ("/" + relative).replace('/', separator);
  }
}
