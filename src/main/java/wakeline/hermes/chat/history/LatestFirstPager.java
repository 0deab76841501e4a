package wakeline.hermes.chat.history;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static wakeline.hermes.chat.history.MessagePage.MAX_SIZE;

import java.util.List;
import java.util.function.Consumer;

/**
 * Pages a route that counts offsets back from the newest message, and that keeps compacted
 * messages. Every new message moves all offsets, so a cursor's offset is only where a search
 * starts.
 */
final class LatestFirstPager {
  static final String ORDER = "latest";

  /** A page starts this much before its cursor's offset, which an undo may have lowered. */
  private static final int UNDO_MARGIN = 4;

  private final PageTransfer transfer;

  LatestFirstPager(PageTransfer transfer) {
    this.transfer = transfer;
  }

  void newest(int limit) {
    get(
        0,
        limit,
        messages -> {
          if (!finish(messages, 0, messages.size() < limit, limit == MAX_SIZE)) {
            newest(min(limit * 4, MAX_SIZE));
          }
        });
  }

  void before(OffsetCursor cursor, int limit) {
    search(cursor, max(0, cursor.offset() - UNDO_MARGIN), min(limit + UNDO_MARGIN + 1, MAX_SIZE));
  }

  private void search(OffsetCursor cursor, int offset, int limit) {
    get(
        offset,
        limit,
        messages -> {
          int index = messages.stream().map(StoredMessage::stableId).toList().indexOf(cursor.id());
          boolean reachesStart = messages.size() < limit;
          int larger = min(limit * 2, MAX_SIZE);
          if (index >= 0) {
            int skipped = offset + messages.size() - index;
            boolean largest = index == MAX_SIZE - 1;
            if (!finish(messages.subList(0, index), skipped, reachesStart, largest)) {
              search(cursor, skipped - 1, larger);
            }
          } else if (!reachesStart && messages.stream().anyMatch(it -> isAfter(it, cursor))) {
            search(cursor, offset + limit, larger);
          } else {
            transfer.finishStale();
          }
        });
  }

  private static boolean isAfter(StoredMessage message, OffsetCursor cursor) {
    return message.at().toEpochMilli() >= cursor.atMillis();
  }

  /**
   * Reports the page, or returns false if it has only tool results and a larger one can be had.
   *
   * @param newer how many messages follow these in the chat
   */
  private boolean finish(
      List<StoredMessage> messages, int newer, boolean reachesStart, boolean largest) {
    if (reachesStart) {
      transfer.finish(new MessagePage(messages, "", true));
      return true;
    }
    int first = MessagePage.firstAfterToolResults(messages);
    if (first == messages.size() && !largest) {
      return false;
    }
    List<StoredMessage> page =
        first == messages.size() ? messages : messages.subList(first, messages.size());
    StoredMessage oldest = page.getFirst();
    var older =
        new OffsetCursor(
            ORDER, newer + page.size() - 1, oldest.stableId(), oldest.at().toEpochMilli());
    transfer.finish(new MessagePage(page, older.format(), true));
    return true;
  }

  private void get(int offset, int limit, Consumer<List<StoredMessage>> callback) {
    transfer.messages(
        "order=latest&include_compacted=true&inline_images=false&limit="
            + limit
            + "&offset="
            + offset,
        /* takesOrder= */ true,
        callback);
  }
}
