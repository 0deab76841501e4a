package wakeline.hermes.health.evidence;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import wakeline.health.log.LogSource;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.UserFacingException;
import wakeline.loop.Clock;

/** Reads a Hermes home. Every call blocks, and fails with a message for the user. */
public interface EvidenceReader extends LogSource {
  List<String> LOGS = List.of("gateway", "errors", "agent", "gui");

  /** A search covers this much of a log's end, which is all of it at Hermes's default size. */
  int SEARCHED_BYTES = 5 << 20;

  /** This computer is read directly, since Windows has no shell and a script is slower anywhere. */
  static EvidenceReader of(GatewayHome home, Clock clock) throws IOException {
    try {
      return home.host() instanceof LocalHost
          ? new LocalEvidenceReader(Path.of(home.directory()), clock)
          : new ShellEvidenceReader(home);
    } catch (InvalidPathException e) {
      throw missing(home.directory());
    }
  }

  HomeSnapshot snapshot() throws IOException;

  @Override
  default List<String> names() {
    return LOGS;
  }

  /** Returns a log's path below the home. Its one rotation has ".1" added. */
  static String logFile(String name) throws IOException {
    if (!LOGS.contains(name)) {
      throw new UserFacingException("Hermes has no log called " + name + ".");
    }
    return "logs/" + name + ".log";
  }

  /** The machine was reached, and the home could not be opened. */
  final class FolderException extends UserFacingException {

    FolderException(String message) {
      super(message);
    }
  }

  static IOException missing(String folder) {
    return new FolderException("There is no folder " + folder + ".");
  }

  static IOException denied(String folder) {
    return new FolderException(folder + " cannot be opened: permission was denied.");
  }
}
