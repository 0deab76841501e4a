package wakeline.chat;

import java.util.List;

/**
 * A run of a chat's history, with what the whole chat has used.
 *
 * @param first how many entries come before these
 */
public record Page(int first, List<Entry> entries, Usage usage) {
  static final Page EMPTY = new Page(0, List.of(), Usage.UNKNOWN);
}
