package wakeline.chat.model;

import java.time.Instant;

/**
 * A row of the gateway's own list of chats.
 *
 * @param rootId the chat's first stored id, which stays when a compaction gives it a new one
 * @param messageCount shows whether the chat has changed between two lists
 */
public record ListedChat(
    String storedId,
    String rootId,
    String title,
    ChatOrigin origin,
    Instant activeAt,
    int messageCount,
    Pin pin,
    State state) {
  public static final int UNKNOWN_COUNT = -1;

  /** Where a chat's pin is kept. The names are stored. */
  public enum Pin {
    NONE,
    GATEWAY,
    LOCAL
  }

  /** The names are stored. */
  public enum State {
    LISTED,
    ARCHIVED,
    /** The gateway has dropped it from the list, and this computer still has a copy. */
    UNLISTED
  }

  /** Creates the row of a chat of the user's own, of which no more is known. */
  public ListedChat(String storedId, String title, Instant activeAt) {
    this(
        storedId, storedId, title, ChatOrigin.OWN, activeAt, UNKNOWN_COUNT, Pin.NONE, State.LISTED);
  }

  public ListedChat withTitle(String next) {
    return new ListedChat(storedId, rootId, next, origin, activeAt, messageCount, pin, state);
  }

  public ListedChat withActivity(Instant at, int count) {
    return new ListedChat(storedId, rootId, title, origin, at, count, pin, state);
  }

  public ListedChat with(Pin next) {
    return new ListedChat(storedId, rootId, title, origin, activeAt, messageCount, next, state);
  }

  public ListedChat with(State next) {
    return new ListedChat(storedId, rootId, title, origin, activeAt, messageCount, pin, next);
  }
}
