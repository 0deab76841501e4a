package wakeline.chat.model;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.HistoryPosition.NOT_FOUND;
import static wakeline.chat.model.TestHistories.gap;
import static wakeline.chat.model.TestHistories.row;

import java.util.List;
import org.junit.jupiter.api.Test;

class HistoryPositionTest {
  private static final Entry YES = new Entry.Prompt("yes");
  private static final Entry OK = new Entry.Reply("ok");
  private static final HistoryPosition SENT_AT =
      HistoryPosition.of(List.of(gap("g"), row(7, YES), row(8, OK)));

  @Test
  void aPromptIsFoundOnlyAfterTheNamedRowThoughOlderRowsAreUnknown() {
    assertThat(SENT_AT.find("yes", List.of(gap("g"), row(7, YES), row(8, OK))))
        .isEqualTo(NOT_FOUND);
    assertThat(SENT_AT.find("yes", List.of(gap("g"), row(7, YES), row(8, OK), row(9, YES))))
        .isEqualTo(3);
  }

  @Test
  void aCopyOfAnOldPromptUnderANewIdIsNotTakenForTheNewOne() {
    List<HistoryRow> rewritten = List.of(row(20, YES), row(21, OK));
    List<HistoryRow> compacted =
        List.of(row(8, OK), row(20, new Entry.Compaction("")), row(21, YES));
    List<HistoryRow> notYetJoined = List.of(row(8, OK), gap("g"), row(21, YES));

    assertThat(List.of(rewritten, compacted, notYetJoined))
        .map(it -> SENT_AT.find("yes", it))
        .containsOnly(NOT_FOUND);
  }

  @Test
  void rowsMustReachBackToThePositionOrPastIt() {
    assertThat(SENT_AT.isCoveredBy(List.of(row(8, OK), gap("g"), row(21, YES)))).isFalse();
    assertThat(SENT_AT.isCoveredBy(List.of(gap("g"), row(8, OK), row(21, YES)))).isTrue();
    assertThat(SENT_AT.isCoveredBy(List.of(gap("g"), row(6, OK), row(21, YES)))).isTrue();
  }

  @Test
  void aPositionOfAnEarlierFormatIsCountedFromTheStartAndNeverFromAGap() {
    HistoryPosition counted = HistoryPosition.counted(1, "yes");
    List<HistoryRow> tail = List.of(gap("g"), row(1, YES), row(2, OK), row(3, YES));

    assertThat(counted.isCoveredBy(tail)).isFalse();
    assertThat(counted.find("yes", tail)).isEqualTo(NOT_FOUND);
    assertThat(counted.find("yes", tail.subList(1, 4))).isEqualTo(2);
    assertThat(counted.find("yes", tail.subList(1, 3))).isEqualTo(NOT_FOUND);
  }

  @Test
  void aSkillIsFoundByItsExpandedTextButANoticeThatQuotesAPromptIsNotThatPrompt() {
    List<HistoryRow> history =
        List.of(
            row(8, OK),
            row(9, new Entry.Notice("Turn resumed", "You were asked:\n\nyes")),
            row(10, new Entry.Prompt("/plan")),
            row(10, new Entry.Notice("Skill plan", "Make a plan.")));

    assertThat(SENT_AT.find("Make a plan.", history)).isEqualTo(3);
    assertThat(SENT_AT.find("yes", history)).isEqualTo(NOT_FOUND);
  }
}
