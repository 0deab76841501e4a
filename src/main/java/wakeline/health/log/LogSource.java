package wakeline.health.log;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

public interface LogSource {
  int MAX_LINES = 500;

  /** Returns the logs to choose from, the most useful first. This does not block. */
  List<String> names();

  /**
   * Returns the newest lines that hold the search text in any case, oldest first and without line
   * ends. This blocks.
   *
   * @param search plain text; empty matches every line
   * @throws IOException with a message for the user
   */
  List<String> tail(String name, String search) throws IOException;

  /** Selects the lines that {@link #tail} returns. */
  static List<String> newest(Stream<String> lines, String search) {
    String wanted = search.toLowerCase(Locale.ROOT);
    List<String> all = lines.filter(it -> it.toLowerCase(Locale.ROOT).contains(wanted)).toList();
    return List.copyOf(all.subList(Math.max(0, all.size() - MAX_LINES), all.size()));
  }
}
