package wakeline.hermes.chat.history;

import static java.lang.Math.max;
import static java.lang.Math.min;
import static wakeline.hermes.chat.history.MessagePage.MAX_SIZE;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * Pages the route of Hermes 0.19, which counts offsets from the oldest message and gives no total.
 * Only a reply that is shorter than its limit, and not empty, shows where the history ends. The
 * chat's own count does not, because an undo leaves it unchanged.
 */
final class OldestFirstPager {
  static final String ORDER = "oldest";

  /** A request for the newest messages has room for this many more than are expected. */
  private static final int MARGIN = 32;

  private static final int MAX_LIMIT = MAX_SIZE - MARGIN;

  /** A search ends well within this, unless the history keeps changing under it. */
  private static final int MAX_REQUESTS = 48;

  private final PageTransfer transfer;
  private final IntConsumer onCounted;
  private int minCount;
  private int maxCount = Integer.MAX_VALUE;
  private int step = MARGIN / 2;
  private boolean askedCount;
  private int requests;

  /** The listener gets the number of messages, as the next search's starting point. */
  OldestFirstPager(PageTransfer transfer, IntConsumer onCounted) {
    this.transfer = transfer;
    this.onCounted = onCounted;
  }

  void newest(OptionalInt expectedCount, int limit) {
    expectedCount.ifPresentOrElse(count -> findEnd(count, limit), () -> askCount(limit));
  }

  private void askCount(int limit) {
    askedCount = true;
    transfer.count(count -> findEnd(max(count, minCount), limit));
  }

  private void findEnd(int guess, int wanted) {
    int limit = min(wanted, MAX_LIMIT);
    int offset = max(0, guess - limit);
    if (++requests > MAX_REQUESTS) {
      transfer.fail("The chat's history keeps changing.");
      return;
    }
    get(
        offset,
        limit + MARGIN,
        messages -> {
          int end = offset + messages.size();
          if (messages.size() == limit + MARGIN) {
            minCount = end;
            guessAgain(limit);
          } else if (messages.isEmpty() && offset > 0) {
            maxCount = offset;
            guessAgain(limit);
          } else {
            onCounted.accept(end);
            if (!finish(messages, offset, limit == MAX_LIMIT)) {
              findEnd(end, limit * 4);
            }
          }
        });
  }

  /** Moves away from the last guess by growing steps, and at most halfway to the other bound. */
  private void guessAgain(int limit) {
    if (minCount > maxCount) {
      // The history has changed during the search.
      minCount = 0;
      maxCount = Integer.MAX_VALUE;
      askCount(limit);
    } else if (maxCount < Integer.MAX_VALUE) {
      findEnd(max(maxCount - step, (minCount + maxCount) / 2), limit);
    } else if (askedCount) {
      findEnd(minCount + step, limit);
    } else {
      askCount(limit);
    }
    step = min(step * 4, 1 << 20);
  }

  void before(OffsetCursor cursor, int wanted) {
    int limit = min(wanted, MAX_LIMIT);
    int offset = max(0, cursor.offset() - limit);
    int size = cursor.offset() - offset;
    get(
        offset,
        size + 1,
        messages -> {
          if (messages.size() <= size || messages.get(size).rowId() != cursor.id()) {
            transfer.finishStale();
          } else if (!finish(messages.subList(0, size), offset, limit == MAX_LIMIT)) {
            before(cursor, limit * 4);
          }
        });
  }

  /** Reports the page, or returns false if it has only tool results and a larger one can be had. */
  private boolean finish(List<StoredMessage> messages, int offset, boolean largest) {
    if (offset == 0) {
      transfer.finish(new MessagePage(messages, "", false));
      return true;
    }
    int results = MessagePage.firstAfterToolResults(messages);
    if (results == messages.size() && !largest) {
      return false;
    }
    int first = results == messages.size() ? 0 : results;
    StoredMessage oldest = messages.get(first);
    var older = new OffsetCursor(ORDER, offset + first, oldest.rowId(), oldest.at().toEpochMilli());
    transfer.finish(
        new MessagePage(messages.subList(first, messages.size()), older.format(), false));
    return true;
  }

  private void get(int offset, int limit, Consumer<List<StoredMessage>> callback) {
    transfer.messages("limit=" + limit + "&offset=" + offset, /* takesOrder= */ false, callback);
  }
}
