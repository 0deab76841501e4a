package wakeline.chat.model;

import java.util.List;
import java.util.Optional;

/**
 * A chat as the gateway has it, from which the fate of a message or a turn is read.
 *
 * @param history finished turns only. It was read after the snapshot, so it lacks no turn that the
 *     snapshot shows as over
 */
public record GatewayChat(ChatSnapshot snapshot, List<HistoryRow> history) {
  /** Returns whether this is the history's last prompt, or a part of it. */
  public boolean isLastPrompt(String text) {
    return HistoryPosition.containsPrompt(HistoryPosition.of(history).lastPrompt(), text);
  }

  /** Returns how far this submission has come, if the queue or the history shows it. */
  public Optional<Receipts.Stage> stageOf(String submissionId) {
    Receipts receipts = snapshot.receipts();
    if (receipts == null || submissionId.isEmpty()) {
      return Optional.empty();
    }
    return Optional.ofNullable(receipts.stages().get(submissionId))
        .or(
            () ->
                Optional.of(Receipts.Stage.OVER)
                    .filter(
                        _ ->
                            History.lastIndex(history, it -> it.submissionId().equals(submissionId))
                                >= 0));
  }
}
