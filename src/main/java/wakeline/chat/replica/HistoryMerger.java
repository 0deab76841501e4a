package wakeline.chat.replica;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;

/**
 * Puts a page into a copy of a history. The page either reaches a row that the copy has, or leaves
 * a gap above itself. When it reaches one, the copy's later rows are replaced, so rows that an undo
 * has removed disappear.
 */
final class HistoryMerger {
  /** Rows without ids are matched by their text, and so few equal texts could be a coincidence. */
  private static final int MIN_TEXT_OVERLAP = 4;

  private static final HistoryRow LOST_ROWS =
      HistoryRow.withoutId(
          new Entry.Note(
              "Messages may be missing here. Hermes compressed this chat before Wakeline had fetched"
                  + " them, and no longer serves them."));

  private HistoryMerger() {}

  /** Returns the rows with a page that ends where the gateway's history does. */
  static List<HistoryRow> withNewest(List<HistoryRow> rows, HistoryPage page) {
    return merge(rows, page, List.of());
  }

  /** Returns the rows with a page that was fetched for the gap at this index. */
  static List<HistoryRow> withOlder(List<HistoryRow> rows, int gap, HistoryPage page) {
    return merge(rows.subList(0, gap), page, rows.subList(gap + 1, rows.size()));
  }

  private static List<HistoryRow> merge(
      List<HistoryRow> above, HistoryPage page, List<HistoryRow> below) {
    List<HistoryRow> fresh = page.rows();
    if (!below.isEmpty()) {
      fresh = fresh.stream().takeWhile(row -> !isSame(row, below.getFirst())).toList();
    }
    Set<Long> ids = fresh.stream().map(HistoryRow::id).collect(Collectors.toSet());
    for (int ours = 0; ours < above.size(); ours++) {
      int theirs = ids.contains(above.get(ours).id()) ? indexOf(above.get(ours), fresh) : -1;
      if (theirs >= 0) {
        return replacing(above, ours, fresh.subList(theirs, fresh.size()), below);
      }
    }
    List<HistoryRow> fetched = concat(fresh, below);
    if (page.reachesStart()) {
      int compaction = indexOfCompaction(fetched);
      return compaction < 0 || page.keepsCompacted() || above.isEmpty()
          ? replacing(above, 0, fetched, List.of())
          : keepingCompacted(above, fetched, compaction);
    }
    if (!above.isEmpty() && !above.getLast().hasId()) {
      int overlap = startOfOverlap(above, fetched, MIN_TEXT_OVERLAP);
      if (overlap < above.size()) {
        // The fetched rows before their first prompt or reply are in the copy already.
        var rest = fetched.stream().dropWhile(row -> !isSpoken(row)).toList();
        return replacing(above, overlap, rest, List.of());
      }
    }
    // A compaction stores rows out of order, so times say nothing across one.
    boolean inOrder = indexOfCompaction(fetched) < 0;
    int last =
        History.lastIndex(above, row -> !row.isGap() && !(inOrder && isUndone(row, fetched)));
    return concat(
        above.subList(0, last + 1),
        concat(List.of(HistoryRow.withoutId(new Entry.Gap(page.older()))), fetched));
  }

  /** A row that is newer than the first fetched row would be among them, unless it was undone. */
  private static boolean isUndone(HistoryRow row, List<HistoryRow> fetched) {
    return !fetched.isEmpty()
        && fetched.getFirst().at().isAfter(Instant.EPOCH)
        && row.at().isAfter(fetched.getFirst().at())
        && !(row.entry() instanceof Entry.Compaction);
  }

  private static List<HistoryRow> replacing(
      List<HistoryRow> above, int from, List<HistoryRow> fresh, List<HistoryRow> below) {
    List<Entry> replaced = above.stream().skip(from).map(HistoryRow::entry).toList();
    List<HistoryRow> dated =
        withKnownTimes(fresh, above.subList(from, above.size()), HistoryMerger::isSame);
    return concat(above.subList(0, from), concat(HistoryEnricher.enrich(dated, replaced), below));
  }

  /**
   * After a compaction, old Hermes serves copies of the first rows, a summary and copies of the
   * last rows, all under new ids. The rows in between exist only here, so they stay, and each
   * copied row is kept once. A gap among them can never be filled.
   */
  private static List<HistoryRow> keepingCompacted(
      List<HistoryRow> above, List<HistoryRow> fetched, int compaction) {
    List<HistoryRow> rest = fetched.subList(compaction, fetched.size());
    int rewritten = History.lastIndex(above, row -> row.entry().equals(rest.getFirst().entry()));
    if (rewritten >= 0) {
      return replacing(above, rewritten, rest, List.of());
    }
    List<HistoryRow> kept = above.stream().map(row -> row.isGap() ? LOST_ROWS : row).toList();
    Set<Entry> known = kept.stream().map(HistoryMerger::content).collect(Collectors.toSet());
    // With their ids, these rows would be met by a later page, which would replace the kept ones.
    List<HistoryRow> head =
        fetched.stream()
            .limit(compaction)
            .filter(row -> !known.contains(content(row)))
            .map(row -> new HistoryRow(HistoryRow.NO_ID, row.at(), row.entry(), row.mark(), ""))
            .toList();
    int copied = startOfOverlap(kept, rest, 1);
    List<HistoryRow> earlier = kept.subList(0, copied);
    List<Entry> originals = kept.stream().skip(copied).map(HistoryRow::entry).toList();
    return concat(
        above.getFirst().isGap() ? concat(head, earlier) : concat(earlier, head),
        HistoryEnricher.enrich(
            withKnownTimes(
                rest,
                kept.subList(copied, kept.size()),
                (one, other) -> content(one).equals(content(other))),
            originals));
  }

  /**
   * Old Hermes dates the rows that a compaction copies by that compaction. A message keeps its own
   * time, which also picks the version of each file that it shows.
   */
  private static List<HistoryRow> withKnownTimes(
      List<HistoryRow> fresh, List<HistoryRow> known, BiPredicate<HistoryRow, HistoryRow> isCopy) {
    List<HistoryRow> dated = new ArrayList<>();
    int next = 0;
    for (HistoryRow row : fresh) {
      int original = next;
      while (original < known.size()
          && !isSpoken(known.get(original))
          && !isCopy.test(row, known.get(original))) {
        original++;
      }
      boolean found = original < known.size() && isCopy.test(row, known.get(original));
      Instant at = found ? known.get(original).at() : Instant.EPOCH;
      dated.add(at.equals(Instant.EPOCH) ? row : row.withTime(at));
      next = found ? original + 1 : next;
    }
    return dated;
  }

  /**
   * Finds the longest end of {@code rows} whose prompts and replies begin {@code fetched}.
   *
   * @return the index at which that end starts, or the number of rows if it is too short
   */
  private static int startOfOverlap(List<HistoryRow> rows, List<HistoryRow> fetched, int min) {
    List<Entry> theirs =
        fetched.stream().filter(HistoryMerger::isSpoken).map(HistoryMerger::content).toList();
    List<Entry> ours = new ArrayList<>();
    int start = rows.size();
    for (int index = rows.size() - 1; index >= 0 && ours.size() < theirs.size(); index--) {
      if (isSpoken(rows.get(index))) {
        ours.add(content(rows.get(index)));
        if (ours.size() >= min && ours.reversed().equals(theirs.subList(0, ours.size()))) {
          start = index;
        }
      }
    }
    return start;
  }

  private static int indexOf(HistoryRow row, List<HistoryRow> rows) {
    return IntStream.range(0, rows.size())
        .filter(it -> isSame(row, rows.get(it)))
        .findFirst()
        .orElse(-1);
  }

  /** An id alone is not enough, because rows may share one and a database may be replaced. */
  private static boolean isSame(HistoryRow one, HistoryRow other) {
    return one.id() == other.id() && content(one).equals(content(other));
  }

  /** Returns the entry without what only events report, or what an earlier format did not keep. */
  private static Entry content(HistoryRow row) {
    return switch (row.entry()) {
      case Entry.Prompt prompt -> new Entry.Prompt(prompt.text());
      case Entry.Tool tool -> new Entry.Tool(tool.id(), tool.name(), "", false);
      case Entry.Reasoning thought -> new Entry.Reasoning(thought.text(), Duration.ZERO);
      default -> row.entry();
    };
  }

  private static boolean isSpoken(HistoryRow row) {
    return row.entry() instanceof Entry.Prompt || row.entry() instanceof Entry.Reply;
  }

  private static int indexOfCompaction(List<HistoryRow> rows) {
    return History.lastIndex(rows, row -> row.entry() instanceof Entry.Compaction);
  }

  private static List<HistoryRow> concat(List<HistoryRow> first, List<HistoryRow> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
