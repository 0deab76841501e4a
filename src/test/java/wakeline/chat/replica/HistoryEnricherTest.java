package wakeline.chat.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.TestHistories;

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

  private static List<Entry> enrich(List<Entry> fetched, Entry... known) {
    return new History(0, HistoryEnricher.enrich(TestHistories.rows(fetched), List.of(known)))
        .entries();
  }

  @Test
  void callsGetTheirResultsInOrderAndWordsAreOnlyTheGateways() {
    assertThat(
            enrich(List.of(GO, ROW, ROW, DONE), watched("a"), watched("b"), new Entry.Reply("do")))
        .containsExactly(GO, watched("a"), watched("b"), DONE);
  }

  @Test
  void reasoningGetsItsDuration() {
    assertThat(enrich(List.of(GO, new Entry.Reasoning("hm", Duration.ZERO)), THOUGHT))
        .containsExactly(GO, THOUGHT);
  }

  @Test
  void aResultIsNeverGivenToACallThatOnlyLooksTheSame() {
    assertThat(enrich(List.of(ROW, ROW), watched("b"))).containsExactly(ROW, ROW);
  }

  @Test
  void idsTellLikeCallsApart() {
    Entry missed = new Entry.Tool("a", "terminal", "ls", false);

    assertThat(enrich(List.of(missed, new Entry.Tool("b", "terminal", "ls", false)), watched("b")))
        .containsExactly(missed, watched("b"));
  }
}
