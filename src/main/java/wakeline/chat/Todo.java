package wakeline.chat;

/** An item of the agent's to-do list. */
public record Todo(String text, State state) {

  /** How far the item has come. */
  public enum State {
    PENDING,
    IN_PROGRESS,
    COMPLETED,
    CANCELLED
  }
}
