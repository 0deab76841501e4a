package wakeline.chat.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a gateway reports of each submission id. It may leave out a prompt whose turn is over, so
 * absence proves nothing.
 *
 * @param lostTurn the turn that a crash interrupted; no other runs until it has been discarded
 */
public record Receipts(Map<String, Stage> stages, @Nullable LostTurn lostTurn) {

  /** How far a prompt has come. */
  public enum Stage {
    QUEUED,
    RUNNING,
    LOST,
    OVER
  }

  /**
   * A turn that the gateway will neither finish nor run again.
   *
   * @param question asks whether to discard it, and has the one choice that does so
   */
  public record LostTurn(String submissionId, String prompt, Request.Questions question) {

    public Request.Answer consent() {
      return new Request.QuestionAnswers(List.of(question.questions().getFirst().choices()));
    }
  }
}
