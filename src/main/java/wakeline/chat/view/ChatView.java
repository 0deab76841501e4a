package wakeline.chat.view;

import java.time.Instant;
import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;

/**
 * Everything that is shown of one chat.
 *
 * @param rows the same instance for as long as it is unchanged
 * @param lastResult how the last turn ended, until the next one begins
 * @param problem why the chat cannot be brought up to date, or empty
 * @param earlier the position of the first row. Filling a gap lowers it, even below zero, so that
 *     the entries after the gap keep their positions
 */
public record ChatView(
    String id,
    String title,
    String draft,
    List<HistoryRow> rows,
    @Nullable Running running,
    @Nullable TurnResult lastResult,
    List<OutboxMessage> outbox,
    List<RequestCard> requests,
    boolean loading,
    String problem,
    int earlier,
    Usage usage,
    Optional<Wait> waiting,
    List<BackgroundTask> tasks) {

  /** This is shown until the store has answered. */
  public static final ChatView NONE =
      new ChatView("", "", "", List.of(), null, null, List.of(), List.of(), true, "");

  /** Creates the view of a chat whose history is complete and whose usage is unknown. */
  public ChatView(
      String id,
      String title,
      String draft,
      List<Entry> history,
      @Nullable Running running,
      @Nullable TurnResult lastResult,
      List<OutboxMessage> outbox,
      List<RequestCard> requests,
      boolean loading,
      String problem) {
    this(
        id,
        title,
        draft,
        history.stream().map(HistoryRow::withoutId).toList(),
        running,
        lastResult,
        outbox,
        requests,
        loading,
        problem,
        0,
        Usage.UNKNOWN,
        Optional.empty(),
        List.of());
  }

  /** Returns the entries of the rows, without copying them. */
  public List<Entry> history() {
    return new AbstractList<>() {
      @Override
      public Entry get(int index) {
        return rows.get(index).entry();
      }

      @Override
      public int size() {
        return rows.size();
      }
    };
  }

  /**
   * The turn in progress.
   *
   * @param prompt empty if unknown
   * @param gap whether tool calls may be missing, until the turn ends
   * @param seenAt when Wakeline first learned of it
   */
  public record Running(String prompt, List<Entry> entries, boolean gap, Instant seenAt) {}
}
