package wakeline.health.progress;

import java.time.Duration;

/**
 * How a running turn is doing.
 *
 * @param number differs from that of every other turn on this connection
 * @param stalled the time since it last advanced, without the time asleep or disconnected
 * @param steps how many different steps it has finished
 * @param activity what it is busy with
 */
public record TurnProgress(
    String chatId,
    long number,
    String title,
    Stage stage,
    Duration stalled,
    int steps,
    String activity) {

  /** Where the turn stands against the two limits. */
  public enum Stage {
    ADVANCING,
    /** It is waiting for the user. */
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
