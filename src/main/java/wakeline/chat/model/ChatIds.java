package wakeline.chat.model;

/**
 * The gateway's names for a chat; both are empty until it has been created there.
 *
 * @param stored durable, though compression can move the chat to a new one
 * @param live good for one stay in the gateway's memory, so a new one means a restart or a reaping
 */
public record ChatIds(String stored, String live) {
  public static final ChatIds NONE = new ChatIds("", "");

  public boolean exists() {
    return !stored.isEmpty();
  }
}
