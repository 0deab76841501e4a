package wakeline.chat.model;

import java.time.Instant;
import wakeline.io.CodePoints;

/**
 * What is kept of a chat besides its history and its outbox.
 *
 * @param id is Wakeline's own and never changes, so messages refer to it and not to the gateway's
 *     ids
 * @param established whether the gateway has ever had a message in the chat. If so, a chat that it
 *     has lost is not created again, because the next message would lack its context
 */
public record ChatRecord(
    String id, ChatIds ids, String title, boolean established, Instant activeAt) {
  private static final int MAX_TITLE_LENGTH = 60;

  public ChatRecord withIds(ChatIds next) {
    return new ChatRecord(id, next, title, established, activeAt);
  }

  public ChatRecord withTitle(String next) {
    return new ChatRecord(id, ids, next, established, activeAt);
  }

  public ChatRecord establishedBy(String prompt) {
    return new ChatRecord(id, ids, titleOr(prompt), true, activeAt);
  }

  /** Returns the title or, until there is one, the start of this prompt. */
  public String titleOr(String prompt) {
    if (!title.isEmpty()) {
      return title;
    }
    return CodePoints.truncate(prompt.strip().lines().findFirst().orElse(""), MAX_TITLE_LENGTH);
  }

  public ChatRecord withActiveAt(Instant now) {
    return new ChatRecord(id, ids, title, established, now);
  }
}
