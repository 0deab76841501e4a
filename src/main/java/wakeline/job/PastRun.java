package wakeline.job;

import java.time.Instant;

/**
 * One run of a job.
 *
 * @param text its result or why it failed, or empty
 * @param chatId empty for a run that left no chat, such as a script's
 */
public record PastRun(Instant at, Outcome outcome, String text, String chatId) {
  public enum Outcome {
    RESULT,
    NOTHING_TO_REPORT,
    FAILED,
    /** The run has stored no final reply, so it failed or is still going. */
    NO_RESULT,
    MISSED
  }
}
