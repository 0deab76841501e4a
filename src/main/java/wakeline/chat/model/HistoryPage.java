package wakeline.chat.model;

import java.util.List;

/**
 * Consecutive rows of the history that a gateway stores.
 *
 * @param rows oldest first. There may be none although older ones exist, if all are hidden
 * @param older the cursor of the rows right before these, or empty if the history begins here
 * @param keepsCompacted whether the gateway also serves the rows that a compaction has summarized
 */
public record HistoryPage(List<HistoryRow> rows, String older, boolean keepsCompacted) {
  /** This cursor asks for the newest rows. */
  public static final String NEWEST = "";

  public boolean reachesStart() {
    return older.isEmpty();
  }
}
