package wakeline.chat.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.chat.model.HistoryRow.Mark.STARTED;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.Usage;

/** The events of a turn name no prompt, so an end that is seen may be another client's. */
class TurnTest {
  private static final List<HistoryRow> BEFORE =
      List.of(prompt(1, "hello"), reply(2, Mark.ANSWERED));

  private final Turn turn = new Turn("ours", HistoryPosition.of(BEFORE), "live");

  @Test
  void anEndAfterLostEventsIsALaterTurnsIfOneFollows() {
    turn.markGap();
    turn.end(answered());

    assertThat(
            endingAfter(
                prompt(3, "ours"),
                reply(4, Mark.STOPPED),
                prompt(5, "theirs"),
                reply(6, Mark.ANSWERED)))
        .isEqualTo(TurnEnding.STOPPED);
    assertThat(endingAfter(prompt(3, "ours"), reply(4, Mark.NONE))).isEqualTo(TurnEnding.ANSWERED);
  }

  @Test
  void thatAlsoHoldsWhenACompactionHasRenumberedTheRows() {
    turn.markGap();
    turn.end(answered());

    GatewayChat compacted = chat(List.of(prompt(7, "theirs"), reply(8, Mark.ANSWERED)));

    assertThat(turn.result(compacted).ending()).isEqualTo(TurnEnding.UNKNOWN);
  }

  @Test
  void anEndBeforeTheLastStartIsThatOfATurnWhichWasUndone() {
    turn.end(answered());
    turn.onLaterStart();
    turn.stopAsked(true);

    assertThat(endingAfter(prompt(3, "ours"))).isEqualTo(TurnEnding.STOPPED);
  }

  @Test
  void anAnswerIsNotCreditedToAMessageThatTheHistoryLacks() {
    var unnamed = new Turn("", HistoryPosition.of(BEFORE), "live");
    unnamed.end(answered());

    assertThat(
            unnamed.mayNotBeFor(OutboxMessage.waiting("id", "ours", Instant.EPOCH), chat(BEFORE)))
        .isTrue();
  }

  private TurnEnding endingAfter(HistoryRow... rows) {
    return turn.result(chat(Stream.concat(BEFORE.stream(), Stream.of(rows)).toList())).ending();
  }

  private static TurnEvent.Ended answered() {
    return new TurnEvent.Ended(TurnEnding.ANSWERED, "Their answer", Usage.UNKNOWN);
  }

  private static GatewayChat chat(List<HistoryRow> history) {
    var idle =
        new ChatSnapshot(
            new ChatIds("stored", "live"), "", false, null, "", "", List.of(), null, Usage.UNKNOWN);
    return new GatewayChat(idle, history);
  }

  private static HistoryRow prompt(long id, String text) {
    return new HistoryRow(id, Instant.ofEpochSecond(id), new Entry.Prompt(text), STARTED, "");
  }

  private static HistoryRow reply(long id, Mark mark) {
    return new HistoryRow(id, Instant.ofEpochSecond(id), new Entry.Reply("text"), mark, "");
  }
}
