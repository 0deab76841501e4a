package wakeline.hermes.health.evidence;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import wakeline.health.log.LogSource;
import wakeline.io.UserFacingException;

/** One way of reading a Hermes home. Every call blocks, and fails with a sentence for the user. */
public interface EvidenceReader extends LogSource {
  List<String> LOGS = List.of("gateway", "errors", "agent", "gui");

  /** How much of the end of a log a search covers: all of one, at Hermes's default size. */
  int SEARCHED_BYTES = 5 << 20;

  HomeSnapshot snapshot() throws IOException;

  @Override
  default List<String> names() {
    return LOGS;
  }

  /** A log's file below the home. Its one rotation has ".1" added. */
  static String logFile(String name) throws IOException {
    if (!LOGS.contains(name)) {
      throw new UserFacingException("Hermes has no log called " + name + ".");
    }
    return "logs/" + name + ".log";
  }

  static List<String> newest(String text, String search) {
    String wanted = search.toLowerCase(Locale.ROOT);
    List<String> lines =
        text.lines().filter(line -> line.toLowerCase(Locale.ROOT).contains(wanted)).toList();
    return List.copyOf(lines.subList(Math.max(0, lines.size() - MAX_LINES), lines.size()));
  }

  /** The machine was reached, and the home could not be opened. */
  final class FolderException extends UserFacingException {
    private static final long serialVersionUID = 1L;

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
