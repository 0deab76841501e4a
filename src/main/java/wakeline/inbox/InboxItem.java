package wakeline.inbox;

import java.time.Instant;
import java.util.Optional;
import wakeline.chat.view.RequestCard;

/**
 * One thing that needs the user, or that happened unseen.
 *
 * @param key a later item with the same key replaces this one. It is unique only within a gateway
 * @param at when it happened or, for a request, when Wakeline first saw it
 * @param chat empty unless the item is about a chat
 * @param deadline the latest time at which a request expires, if that is known
 * @param card a request that has been seen since the launch, so that it can be answered
 */
public record InboxItem(
    String key,
    Kind kind,
    Instant at,
    Summary summary,
    Optional<ChatLink> chat,
    Optional<Instant> deadline,
    Optional<RequestCard> card) {

  /** What needs the user comes first. The names are stored and printed. */
  public enum Kind {
    APPROVAL,
    QUESTION,
    MESSAGE,
    ALARM,
    REPLY,
    JOB;

    public boolean isRequest() {
      return this == APPROVAL || this == QUESTION;
    }

    /** Returns whether such an item stays until it is settled, and cannot be dismissed. */
    public boolean needsUser() {
      return isRequest() || this == MESSAGE;
    }
  }

  /** The names are stored. */
  public enum Level {
    GOOD,
    WARN,
    BAD
  }

  /**
   * What the item says.
   *
   * @param headline holds no text from a chat
   * @param text is whole for a command, and may be only the start of a reply
   */
  public record Summary(Level level, String headline, String text) {}

  public record ChatLink(String id, String title) {}

  public InboxItem(String key, Kind kind, Instant at, Summary summary, Optional<ChatLink> chat) {
    this(key, kind, at, summary, chat, Optional.empty(), Optional.empty());
  }

  /** Returns an empty string unless the item is about a chat. */
  public String chatId() {
    return chat.map(ChatLink::id).orElse("");
  }
}
