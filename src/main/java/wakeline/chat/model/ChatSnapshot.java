package wakeline.chat.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of a chat on the gateway, apart from its history.
 *
 * @param historyVersion equal in two snapshots only if the stored history has not changed between
 *     them; empty if that cannot be known
 * @param running also true for a moment before and after a turn, when nothing is in flight
 * @param queued prompts that wait behind the running turn, or empty
 * @param failure why the last turn failed, where the live session remembers; else empty
 * @param receipts null unless the gateway knows prompts by their submission ids
 */
public record ChatSnapshot(
    ChatIds ids,
    String historyVersion,
    boolean running,
    @Nullable Inflight inflight,
    String queued,
    String failure,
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
   * @param startedAt by the gateway's clock
   * @param submissionId empty unless the gateway keeps receipts
   */
  public record Inflight(
      String prompt, String reply, Optional<Instant> startedAt, String submissionId) {}

  /** Returns whether this prompt is among those that wait for the running turn. */
  public boolean hasQueued(String prompt) {
    return HistoryPosition.containsPrompt(queued, prompt);
  }
}
