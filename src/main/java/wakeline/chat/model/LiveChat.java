package wakeline.chat.model;

/**
 * A chat in which the gateway runs a turn.
 *
 * @param waits whether the gateway says that the turn waits for a person
 */
public record LiveChat(ChatIds ids, boolean waits) {}
