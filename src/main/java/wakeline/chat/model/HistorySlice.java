package wakeline.chat.model;

import java.util.List;

/**
 * Consecutive entries of a chat's history, with the usage of the whole chat.
 *
 * @param first how many entries come before these
 */
public record HistorySlice(int first, List<Entry> entries, Usage usage) {
  public static final HistorySlice EMPTY = new HistorySlice(0, List.of(), Usage.UNKNOWN);
}
