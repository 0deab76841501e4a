package wakeline.chat.model;

/**
 * The gateway's ids for a chat. Both are empty until the chat has been created there.
 *
 * @param stored is durable, although compression can move the chat to a new one
 * @param live lasts while the chat is in the gateway's memory, so a new one means that the gateway
 *     has restarted or unloaded the chat
 */
public record ChatIds(String stored, String live) {
  public static final ChatIds NONE = new ChatIds("", "");

  public boolean exists() {
    return !stored.isEmpty();
  }
}
