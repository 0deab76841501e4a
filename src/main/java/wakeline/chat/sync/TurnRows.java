package wakeline.chat.sync;

import java.util.ArrayList;
import java.util.List;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;

/**
 * Finds the stored rows of one turn in a chat's history.
 *
 * @param prompt empty if it is unknown
 * @param position where the history ended when the turn began
 */
record TurnRows(String prompt, HistoryPosition position) {
  /** Returns the index of the first row that answers the prompt, or the number of rows. */
  int firstIn(List<HistoryRow> history) {
    int found = position.find(prompt, history);
    if (found != HistoryPosition.NOT_FOUND) {
      return found + 1;
    }
    if (position.isAfterLastPrompt(history) && !prompt.isEmpty()) {
      return history.size();
    }
    // The prompt is unknown or was rewritten, or the rows were renumbered, so the last turn is
    // taken if it can be this one.
    int last = History.lastTurnIn(history);
    boolean isOthers =
        last >= 0
            && history.get(last).entry() instanceof Entry.Prompt(String stored, _)
            && !withoutSpaces(stored).contains(withoutSpaces(prompt));
    return last < 0 || isOthers ? history.size() : last + 1;
  }

  /** A notice does not end the rows, because one opens the rerun of a turn after a crash. */
  List<HistoryRow> in(List<HistoryRow> history) {
    List<HistoryRow> rows = new ArrayList<>();
    for (HistoryRow row : history.subList(firstIn(history), history.size())) {
      boolean over = !rows.isEmpty() && rows.getLast().mark().endsTurn();
      if (row.mark() == Mark.STARTED && (over || row.entry() instanceof Entry.Prompt)) {
        break;
      }
      rows.add(row);
    }
    return rows;
  }

  /** Returns whether no later turn follows this one. */
  boolean isLastIn(GatewayChat chat) {
    List<HistoryRow> history = chat.history();
    int first = firstIn(history);
    return first < history.size()
        ? first + in(history).size() == history.size()
        : position.isAfterLastPrompt(history) || chat.isLastPrompt(prompt);
  }

  /** Hermes may change the spacing of a prompt that has a file. */
  private static String withoutSpaces(String text) {
    return text.replaceAll("\\s+", "");
  }
}
