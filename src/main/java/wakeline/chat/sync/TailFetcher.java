package wakeline.chat.sync;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.replica.Replica;
import wakeline.chat.replica.TransferQueue.Priority;

/**
 * Completes a snapshot with the rows that the gateway has stored up to it.
 *
 * <p>The rows come later than the snapshot and on another connection, so a turn can begin or end in
 * between before any event says so. Rows that may show such a turn are kept, but nothing is
 * concluded from them until the next snapshot.
 */
final class TailFetcher {
  /** The result of a fetch. */
  sealed interface Result {}

  /**
   * The rows fit the snapshot.
   *
   * @param finished how many of the rows belong to finished turns
   */
  record Consistent(List<HistoryRow> rows, int finished) implements Result {}

  /** The rows are ahead of the snapshot. */
  record Overtaken() implements Result {}

  record Failed(String reason) implements Result {}

  private final Replica replica;
  private final Transcript transcript;
  private final Outbox outbox;
  private long lastKnownTurn;

  TailFetcher(Replica replica, Transcript transcript, Outbox outbox) {
    this.replica = replica;
    this.transcript = transcript;
    this.outbox = outbox;
  }

  /** Notes the last turn that surely began before the snapshot that is being asked for. */
  void snapshotRequested() {
    lastKnownTurn = lastTurnId(replica.fetched());
  }

  void fetch(ChatSnapshot snapshot, Priority priority, Consumer<Result> done) {
    replica.fetchTail(
        priority,
        snapshot.historyVersion(),
        transcript.turn().map(Turn::expectedRows).orElse(0),
        rows -> isEnough(rows, snapshot),
        error -> done.accept(error.isPresent() ? new Failed(error.get()) : compare(snapshot)));
  }

  /** Every row after a sent message is needed to find it, and every row of a turn to judge it. */
  private boolean isEnough(List<HistoryRow> rows, ChatSnapshot snapshot) {
    Optional<Turn> turn = transcript.turn();
    boolean hasTurn = turn.isPresent() || snapshot.inflight() != null;
    return (!hasTurn || History.lastTurnIn(rows) > History.lastGapIn(rows) + 1)
        && Stream.concat(
                sentAt().stream(),
                turn.map(Turn::position).filter(HistoryPosition::namesRow).stream())
            .allMatch(position -> position.isCoveredBy(rows));
  }

  private Result compare(ChatSnapshot snapshot) {
    List<HistoryRow> rows = replica.fetched();
    ChatSnapshot.Inflight inflight = snapshot.inflight();
    Optional<Turn> turn = transcript.turn();
    boolean awaitsTurn = turn.isEmpty() && sentAt().isPresent();
    // A queued message waits behind another client's turn, whose prompt may precede its position.
    Optional<HistoryPosition> mayRunAt =
        sent().filter(it -> !snapshot.hasQueued(it.text())).map(OutboxMessage::position);
    int finished = inflight == null ? rows.size() : RunningRows.start(rows, inflight, mayRunAt);
    if (finished == rows.size()) {
      boolean newTurn = lastTurnId(rows) != lastKnownTurn;
      return newTurn && (awaitsTurn || inflight != null)
          ? new Overtaken()
          : new Consistent(rows, finished);
    }
    // To follow a turn that is over already would report its end a second time.
    boolean follows = awaitsTurn || turn.filter(it -> !it.hasEnded()).isPresent();
    return !follows && rows.getLast().mark().endsTurn()
        ? new Overtaken()
        : new Consistent(rows, finished);
  }

  private Optional<HistoryPosition> sentAt() {
    return sent().map(OutboxMessage::position);
  }

  private Optional<OutboxMessage> sent() {
    return outbox.state().head().filter(message -> message.state().mayBeOnGateway());
  }

  private static long lastTurnId(List<HistoryRow> rows) {
    int index = History.lastTurnIn(rows);
    return index < 0 ? HistoryRow.NO_ID : rows.get(index).id();
  }
}
