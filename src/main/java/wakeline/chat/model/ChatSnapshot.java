package wakeline.chat.model;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A chat as the gateway has it.
 *
 * @param history finished turns only
 * @param running also true for a moment before and after a turn, when nothing is in flight
 * @param queued prompts that wait behind the running turn, or empty
 * @param failure why the last turn failed, where the gateway remembers; else empty
 * @param interrupted whether the last turn was broken off, where the gateway remembers
 * @param receipts null unless the gateway knows prompts by their submission ids
 */
public record ChatSnapshot(
    ChatIds ids,
    List<Entry> history,
    boolean running,
    @Nullable Inflight inflight,
    String queued,
    String failure,
    boolean interrupted,
    List<Request> requests,
    @Nullable Receipts receipts,
    Usage usage) {

  /** Returns the turn that a crash interrupted, while the gateway waits for it to be discarded. */
  public Optional<Receipts.LostTurn> lostTurn() {
    return Optional.ofNullable(receipts).map(Receipts::lostTurn);
  }

  /**
   * The running turn's text so far. The gateway does not report its tool calls.
   *
   * @param prompt empty if the gateway started the turn by itself
   */
  public record Inflight(String prompt, String reply) {

    /**
     * Returns whether the history ends with this very exchange, or with an earlier one just like
     * it.
     */
    public boolean isAtEndOf(List<Entry> history) {
      return HistoryPosition.containsPrompt(HistoryPosition.of(history).lastPrompt(), prompt)
          && history.reversed().stream()
              .takeWhile(entry -> !(entry instanceof Entry.Prompt))
              .filter(Entry.Reply.class::isInstance)
              .limit(1)
              .allMatch(last -> reply.strip().endsWith(((Entry.Reply) last).text()));
    }
  }
}
