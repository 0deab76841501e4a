package wakeline.chat.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.TestHistories.gap;
import static wakeline.chat.model.TestHistories.row;

import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;

class HistoryMergerTest {
  private static final Entry SUMMARY = new Entry.Compaction("so far");

  /** Returns the messages with these numbers, stored under ids that are higher by the offset. */
  private static List<HistoryRow> messages(int first, int last, int idOffset) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(
            it ->
                row(
                    it + idOffset,
                    it % 2 == 1 ? new Entry.Prompt("m" + it) : new Entry.Reply("m" + it)))
        .toList();
  }

  private static List<HistoryRow> messages(int first, int last) {
    return messages(first, last, 0);
  }

  private static List<HistoryRow> withoutIds(List<HistoryRow> rows) {
    return rows.stream().map(it -> HistoryRow.withoutId(it.entry())).toList();
  }

  private static List<HistoryRow> join(
      List<HistoryRow> above, HistoryRow middle, List<HistoryRow> below) {
    return Stream.of(above, List.of(middle), below).flatMap(List::stream).toList();
  }

  private static List<HistoryRow> withNewest(
      List<HistoryRow> known, List<HistoryRow> page, String older) {
    return HistoryMerger.withNewest(known, new HistoryPage(page, older, false));
  }

  @Test
  void aPageThatOverlapsIsAppendedAndOneThatDoesNotLeavesAGap() {
    assertThat(withNewest(messages(1, 4), messages(4, 6), "c")).isEqualTo(messages(1, 6));
    assertThat(withNewest(messages(1, 4), messages(5, 6), "c"))
        .isEqualTo(join(messages(1, 4), gap("c"), messages(5, 6)));
  }

  @Test
  void closingAGapRemovesTheRowsThatWereUndone() {
    List<HistoryRow> open = join(messages(1, 4), gap("c"), messages(7, 8));

    assertThat(HistoryMerger.withOlder(open, 4, new HistoryPage(messages(2, 2), "d", false)))
        .map(HistoryRow::id)
        .containsExactly(1L, 2L, 7L, 8L);
  }

  @Test
  void anIdWithOtherContentIsNoRowInCommon() {
    assertThat(withNewest(messages(1, 2), messages(3, 4, -1), "c")).hasSize(5).contains(gap("c"));
  }

  @Test
  void summarizedRowsStayAboveTheDividerAndCopiesShowOnce() {
    List<HistoryRow> served = join(messages(1, 2, 100), row(103, SUMMARY), messages(7, 10, 100));

    List<HistoryRow> merged = withNewest(messages(1, 8), served, "");

    assertThat(merged)
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("at")
        .isEqualTo(join(messages(1, 6), row(103, SUMMARY), messages(7, 10, 100)));
    assertThat(withNewest(merged, served, "")).isEqualTo(merged);
  }

  @Test
  void aCompactionsCopiesKeepTheirTimesButARegeneratedReplyDoesNot() {
    Instant before = Instant.ofEpochSecond(1000);
    Instant after = Instant.ofEpochSecond(2000);
    List<HistoryRow> served =
        at(after, join(messages(1, 2, 100), row(103, SUMMARY), messages(7, 10, 100)));

    List<HistoryRow> merged = withNewest(at(before, messages(1, 8)), served, "");

    assertThat(merged.subList(6, merged.size()))
        .map(HistoryRow::at)
        .containsExactly(after, before, before, after, after);
    assertThat(withNewest(merged, served, "")).isEqualTo(merged);
    assertThat(withNewest(at(before, messages(1, 2)), at(after, messages(1, 2, 100)), ""))
        .map(HistoryRow::at)
        .containsOnly(after);
  }

  private static List<HistoryRow> at(Instant time, List<HistoryRow> rows) {
    return rows.stream().map(it -> it.withTime(time)).toList();
  }

  @Test
  void aRewriteOfACompactedChatKeepsTheSummarizedRows() {
    List<HistoryRow> known = join(messages(1, 6), row(103, SUMMARY), messages(7, 10, 100));
    List<HistoryRow> served = join(messages(1, 2, 200), row(203, SUMMARY), messages(7, 8, 200));

    assertThat(withNewest(known, served, ""))
        .isEqualTo(join(messages(1, 6), row(203, SUMMARY), messages(7, 8, 200)));
  }

  @Test
  void rowsOfAnEarlierFormatAreJoinedByTheirTextWithoutFetchingThemAgain() {
    List<HistoryRow> merged = withNewest(withoutIds(messages(1, 10)), messages(5, 12), "c");

    assertThat(merged).startsWith(withoutIds(messages(1, 4)).toArray(HistoryRow[]::new));
    assertThat(merged.subList(4, merged.size())).isEqualTo(messages(5, 12));
  }

  @Test
  void aShortOverlapOfTextCouldBeChanceAndLeavesAGap() {
    assertThat(withNewest(withoutIds(messages(1, 10)), messages(9, 12), "c"))
        .contains(gap("c"))
        .hasSize(15);
  }
}
