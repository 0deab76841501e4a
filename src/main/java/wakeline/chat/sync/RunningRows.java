package wakeline.chat.sync;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.chat.model.ChatSnapshot.Inflight;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;

/**
 * Finds the stored rows of the turn that a snapshot shows running. Hermes stores a turn's rows as
 * it goes, and they must stay out of the history until the turn is over.
 */
final class RunningRows {
  private RunningRows() {}

  /**
   * Returns the index of the turn's first row, or the number of rows if it has none yet.
   *
   * @param sentAt the position of the message that may be running; no row up to it is the turn's
   */
  static int start(List<HistoryRow> rows, Inflight turn, Optional<HistoryPosition> sentAt) {
    int last = History.lastTurnIn(rows);
    boolean running =
        last >= 0
            && last > sentAt.map(it -> it.indexIn(rows)).orElse(HistoryPosition.NOT_FOUND)
            && isTurn(rows, last, turn);
    return running ? History.startOfMessage(rows, last) : rows.size();
  }

  private static boolean isTurn(List<HistoryRow> rows, int start, Inflight turn) {
    List<HistoryRow> exchange = rows.subList(start, rows.size());
    HistoryRow first = exchange.getFirst();
    if (!first.submissionId().isEmpty() && !turn.submissionId().isEmpty()) {
      return first.submissionId().equals(turn.submissionId());
    }
    boolean sameText =
        HistoryPosition.isMessage(rows, start, turn.prompt())
            || (first.entry() instanceof Entry.Prompt(String text, _)
                ? HistoryPosition.containsPrompt(text, turn.prompt())
                : turn.prompt().isEmpty());
    if (turn.startedAt().isPresent()) {
      // A prompt that waited in the queue is stored just before its turn begins.
      Instant startedAt = turn.startedAt().get();
      return !first.at().isBefore(startedAt)
          || (sameText && exchange.stream().skip(1).noneMatch(row -> row.at().isBefore(startedAt)));
    }
    // Hermes may have rewritten the prompt, but it has stored it once the turn has produced text.
    return sameText || (!turn.reply().isEmpty() && !exchange.getLast().mark().endsTurn());
  }
}
