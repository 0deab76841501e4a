package wakeline.chat.model;

import java.util.List;

/**
 * A run of a chat's history, with what the whole chat has used.
 *
 * @param first how many entries come before these
 */
public record HistorySlice(int first, List<Entry> entries, Usage usage) {
  public static final HistorySlice EMPTY = new HistorySlice(0, List.of(), Usage.UNKNOWN);
}
