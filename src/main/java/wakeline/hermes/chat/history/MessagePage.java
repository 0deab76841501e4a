package wakeline.hermes.chat.history;

import java.util.List;
import wakeline.chat.model.HistoryPage;

/**
 * Consecutive stored messages, oldest first.
 *
 * @param older the cursor of the messages before these, or empty if there are none
 * @param keepsCompacted whether the gateway also serves what a compaction has summarized
 */
record MessagePage(List<StoredMessage> messages, String older, boolean keepsCompacted) {
  /** Hermes gives no more messages than this in one reply. */
  static final int MAX_SIZE = 500;

  HistoryPage parse() {
    return new HistoryPage(HistoryParser.parse(messages, this::idOf), older, keepsCompacted);
  }

  /** Returns the id that a message's rows have on this computer. */
  long idOf(StoredMessage message) {
    return keepsCompacted ? message.stableId() : message.rowId();
  }

  /**
   * Returns where a page of these messages should begin. Tool results at the start are left to the
   * page before, which has their call.
   */
  static int firstAfterToolResults(List<StoredMessage> messages) {
    return (int) messages.stream().takeWhile(StoredMessage::isToolResult).count();
  }
}
