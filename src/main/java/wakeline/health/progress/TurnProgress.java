package wakeline.health.progress;

import java.time.Duration;

/**
 * How a running turn is doing.
 *
 * @param number differs from that of every other turn on this connection
 * @param stalled the time since it last advanced, without the time that we slept or could not hear
 * @param steps how many different steps it has finished
 * @param activity what it is busy with, as a sentence
 */
public record TurnProgress(
    String chatId,
    long number,
    String title,
    Stage stage,
    Duration stalled,
    int steps,
    String activity) {

  /** Where it stands against the two limits. */
  public enum Stage {
    ADVANCING,
    /** For the user. */
    WAITING,
    /** The link is down, and it had not stalled before that. */
    UNHEARD,
    DEGRADED,
    STOP_OFFERED
  }

  public boolean isStalled() {
    return stage == Stage.DEGRADED || stage == Stage.STOP_OFFERED;
  }
}
