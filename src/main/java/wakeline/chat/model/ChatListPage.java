package wakeline.chat.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Consecutive rows of the gateway's list, in which a chat moves to the front when it is used.
 *
 * @param pinned the pinned chats that lie outside this page, if the gateway adds them
 * @param reachesBackTo the last row's time of use, unless the gateway does not give such times
 * @param total how many chats all the pages hold, if the gateway says
 */
public record ChatListPage(
    List<ListedChat> chats,
    List<ListedChat> pinned,
    Optional<Instant> reachesBackTo,
    OptionalInt total,
    Next next) {
  /** This cursor asks for the first page. */
  public static final String FIRST = "";

  /** What follows a page. */
  public sealed interface Next {}

  public record More(String cursor) implements Next {}

  public record End() implements Next {}

  /** There are more chats, and the gateway has no way to list them. */
  public record Truncated() implements Next {}

  /** The list has moved since the page before, so rows may lie between the two. */
  public record Moved() implements Next {}
}
