package wakeline.health.restart;

/**
 * Where a restart stands.
 *
 * @param message for the user; empty while idle
 */
public record RestartState(Phase phase, String message) {
  public static final RestartState IDLE = new RestartState(Phase.IDLE, "");

  /** The steps, in their order. */
  public enum Phase {
    IDLE,
    /** Looking whether work is running. Nothing has been sent. */
    CHECKING,
    /** Waiting for the user's yes or no. Nothing has been restarted. */
    ASKING,
    /** Sent, and no new healthy process has been seen yet. */
    WAITING,
    /** A new healthy process has been seen. */
    DONE,
    FAILED
  }

  /** Whether another restart cannot begin. */
  public boolean isUnderWay() {
    return phase == Phase.CHECKING || phase == Phase.ASKING || phase == Phase.WAITING;
  }
}
