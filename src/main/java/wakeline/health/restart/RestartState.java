package wakeline.health.restart;

/** Where a restart stands. The message is for the user, and is empty while idle. */
public record RestartState(Phase phase, String message) {
  static final RestartState IDLE = new RestartState(Phase.IDLE, "");

  public enum Phase {
    IDLE,
    /** Wakeline is checking whether work is running. Nothing has been sent. */
    CHECKING,
    /** The user has to answer a question. Nothing has been sent. */
    ASKING,
    /** The request was sent, and no new healthy process has been seen yet. */
    WAITING,
    DONE,
    FAILED
  }

  public boolean isUnderWay() {
    return phase == Phase.CHECKING || phase == Phase.ASKING || phase == Phase.WAITING;
  }
}
