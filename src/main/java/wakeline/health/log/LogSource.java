package wakeline.health.log;

import java.io.IOException;
import java.util.List;

/** A gateway's logs. */
public interface LogSource {
  int MAX_LINES = 500;

  /** The logs to choose from, the most useful first. This does not block. */
  List<String> names();

  /**
   * The newest lines that hold the search text in any case, oldest first and without line ends.
   * This blocks.
   *
   * @param search plain text; empty matches every line
   * @throws IOException with a sentence for the user
   */
  List<String> tail(String name, String search) throws IOException;
}
