package wakeline.chat.sync;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;

class HistoryEnricherTest {
  private static final Entry GO = new Entry.Prompt("go");
  private static final Entry DONE = new Entry.Reply("done");
  private static final Entry ROW = new Entry.Tool("", "terminal", "ls", false);
  private static final Entry THOUGHT = new Entry.Reasoning("hm", Duration.ofSeconds(2));

  private static Entry watched(String id) {
    return new Entry.Tool(
        id,
        "terminal",
        "ls",
        false,
        "command: ls",
        "result " + id,
        false,
        Duration.ofSeconds(1),
        List.of());
  }

  @Test
  void reasoningBeforeACallThatHadNoEventsIsShownOnce() {
    Entry thought = new Entry.Reasoning("Plan first.", Duration.ZERO);
    Entry refused = new Entry.Tool("a", "no_such_tool", "", false);
    Entry ran = new Entry.Tool("b", "terminal", "ls", false);

    assertThat(
            HistoryEnricher.merge(List.of(thought, refused, ran), List.of(), List.of(thought, ran)))
        .containsExactly(thought, refused, ran);
  }

  @Test
  void whatEventsToldOutlastsEveryLaterSnapshot() {
    List<Entry> told = List.of(GO, ROW, ROW, DONE);
    List<Entry> held =
        HistoryEnricher.merge(
            told, List.of(), List.of(THOUGHT, watched("a"), watched("b"), new Entry.Reply("do")));

    assertThat(held).containsExactly(GO, THOUGHT, watched("a"), watched("b"), DONE);
    assertThat(HistoryEnricher.merge(told, held, List.of())).isSameAs(held);
  }

  @Test
  void reasoningThatTheGatewayKeepsShowsOnceWithItsDuration() {
    List<Entry> told = List.of(GO, new Entry.Reasoning("hm", Duration.ZERO), ROW);

    assertThat(HistoryEnricher.merge(told, List.of(), List.of(THOUGHT, watched("a"))))
        .containsExactly(GO, THOUGHT, watched("a"));
  }

  @Test
  void aResultIsNeverGivenToACallThatOnlyLooksTheSame() {
    List<Entry> told = List.of(GO, ROW, ROW, DONE);

    assertThat(HistoryEnricher.merge(told, List.of(), List.of(watched("b")))).isEqualTo(told);
  }

  @Test
  void idsTellLikeCallsApart() {
    Entry missed = new Entry.Tool("a", "terminal", "ls", false);
    List<Entry> told = List.of(missed, new Entry.Tool("b", "terminal", "ls", false));

    assertThat(HistoryEnricher.merge(told, List.of(), List.of(watched("b"))))
        .containsExactly(missed, watched("b"));
  }

  @Test
  void resultsSurviveARenumberingAndWordsAreOnlyTheGateways() {
    Entry summary = new Entry.Note("summary");
    List<Entry> held = List.of(new Entry.Prompt("old"), DONE, GO, watched("a"), DONE);

    assertThat(HistoryEnricher.merge(List.of(summary, GO, ROW), held, List.of()))
        .containsExactly(summary, GO, watched("a"));
  }

  @Test
  void reasoningMovesNoMark() {
    assertThat(HistoryPosition.of(List.of(GO, THOUGHT, GO)))
        .isEqualTo(HistoryPosition.of(List.of(GO, GO)));
  }
}
