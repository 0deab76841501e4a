package wakeline.chat.view;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnResult;
import wakeline.chat.model.Usage;

/**
 * Everything that is shown of one chat.
 *
 * @param history the same instance for as long as it is unchanged
 * @param lastResult how the last turn ended, until the next one begins
 * @param problem why the chat cannot be brought up to date, or empty
 * @param earlier the position of the first entry of {@code history}. Filling a gap lowers it, even
 *     below zero, so that the entries after the gap keep their positions
 */
public record ChatView(
    String id,
    String title,
    String draft,
    List<Entry> history,
    @Nullable Running running,
    @Nullable TurnResult lastResult,
    List<OutboxMessage> outbox,
    List<RequestCard> requests,
    boolean loading,
    String problem,
    int earlier,
    Usage usage,
    Optional<Wait> waiting) {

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
        history,
        running,
        lastResult,
        outbox,
        requests,
        loading,
        problem,
        0,
        Usage.UNKNOWN,
        Optional.empty());
  }

  /**
   * The turn in progress.
   *
   * @param prompt empty if unknown
   * @param gap whether tool calls may be missing, until the turn ends
   */
  public record Running(String prompt, List<Entry> entries, boolean gap) {}
}
