package wakeline.chat.model;

import java.time.Instant;

/**
 * A row of the gateway's own list of chats.
 *
 * @param messageCount shows whether the chat has changed between two lists, and is not stored
 */
public record ListedChat(String storedId, String title, Instant startedAt, int messageCount) {
  private static final int UNKNOWN = -1;

  public ListedChat(String storedId, String title, Instant startedAt) {
    this(storedId, title, startedAt, UNKNOWN);
  }

  public ListedChat withTitle(String next) {
    return new ListedChat(storedId, next, startedAt, messageCount);
  }
}
