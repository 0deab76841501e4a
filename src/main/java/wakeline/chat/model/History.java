package wakeline.chat.model;

import java.util.List;
import java.util.function.Predicate;

/**
 * Consecutive rows of the copy of a chat's history that this computer keeps.
 *
 * @param first the position of the first row. Older rows get lower positions, even below zero
 */
public record History(int first, List<HistoryRow> rows) {
  public static final History EMPTY = new History(0, List.of());

  /** Returns the position after the last row. */
  public int end() {
    return first + rows.size();
  }

  public List<Entry> entries() {
    return rows.stream().map(HistoryRow::entry).toList();
  }

  /** Returns the id of the last row, or {@link HistoryRow#NO_ID} if there is none. */
  public static long lastId(List<HistoryRow> rows) {
    return rows.isEmpty() ? HistoryRow.NO_ID : rows.getLast().id();
  }

  /** Returns the index of the last gap, or -1. The rows after it are consecutive. */
  public static int lastGapIn(List<HistoryRow> rows) {
    return lastIndex(rows, HistoryRow::isGap);
  }

  /** Returns the index of the row that began the last turn, or -1 if a gap hides it. */
  public static int lastTurnIn(List<HistoryRow> rows) {
    int index = lastIndex(rows, row -> row.isGap() || row.mark() == HistoryRow.Mark.STARTED);
    return index >= 0 && rows.get(index).isGap() ? -1 : index;
  }

  /** Returns the index of the first row of the stored message that gave the row at this index. */
  public static int startOfMessage(List<HistoryRow> rows, int index) {
    int start = index;
    while (start > 0 && isSameMessage(rows, start - 1, index)) {
      start--;
    }
    return start;
  }

  static boolean isSameMessage(List<HistoryRow> rows, int one, int other) {
    return one == other || (rows.get(one).hasId() && rows.get(one).id() == rows.get(other).id());
  }

  /** Returns -1 if no row passes the test. */
  public static int lastIndex(List<HistoryRow> rows, Predicate<HistoryRow> test) {
    int index = rows.size() - 1;
    while (index >= 0 && !test.test(rows.get(index))) {
      index--;
    }
    return index;
  }
}
