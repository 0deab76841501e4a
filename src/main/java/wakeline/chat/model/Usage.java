package wakeline.chat.model;

/**
 * What a chat has used, as the gateway last reported it. A figure that it left out is zero.
 *
 * @param contextUsed tokens that the chat now takes of the model's context
 * @param tokens read and written in all, since the gateway last loaded the chat
 * @param cost in US dollars
 */
public record Usage(long contextUsed, long contextSize, long tokens, double cost) {
  public static final Usage UNKNOWN = new Usage(0, 0, 0, 0);
}
