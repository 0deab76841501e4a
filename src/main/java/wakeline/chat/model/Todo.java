package wakeline.chat.model;

/** An item of the agent's to-do list. Its text is one line. */
public record Todo(String text, State state) {

  public Todo {
    text = text.strip().replaceAll("\\s+", " ");
  }

  /** How far the item has come. */
  public enum State {
    PENDING,
    IN_PROGRESS,
    COMPLETED,
    CANCELLED
  }
}
