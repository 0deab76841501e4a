package wakeline.chat.model;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import wakeline.chat.model.HistoryRow.Mark;

/** Builds histories for tests. */
public final class TestHistories {
  private TestHistories() {}

  /** Returns the entries as rows with the ids 1, 2, 3 and so on. */
  public static List<HistoryRow> rows(List<? extends Entry> entries) {
    return IntStream.range(0, entries.size()).mapToObj(it -> row(it + 1, entries.get(it))).toList();
  }

  public static History history(List<? extends Entry> entries) {
    return new History(0, rows(entries));
  }

  /** Returns a row that was stored as many seconds after the epoch as its id says. */
  public static HistoryRow row(long id, Entry entry) {
    Mark mark = entry instanceof Entry.Prompt ? Mark.STARTED : Mark.NONE;
    return new HistoryRow(id, Instant.ofEpochSecond(id), entry, mark, "");
  }

  public static HistoryRow gap(String cursor) {
    return HistoryRow.withoutId(new Entry.Gap(cursor));
  }
}
