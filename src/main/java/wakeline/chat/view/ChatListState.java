package wakeline.chat.view;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;

/**
 * The list of a connection's chats.
 *
 * @param rows most recently active first
 * @param incomplete whether the gateway has chats that are still to be fetched
 * @param problem why the list may be wrong or something is not saved, or empty
 */
public record ChatListState(List<Row> rows, boolean incomplete, String problem) {
  public static final ChatListState EMPTY = new ChatListState(List.of(), false, "");

  /**
   * One chat.
   *
   * @param unsent messages that the gateway is not known to have
   * @param asks whether an approval or a question waits in it
   * @param unread whether a turn has ended in it since the user last looked
   * @param listed its row in the gateway's list, which a new chat lacks
   */
  public record Row(
      String id,
      String title,
      Instant activeAt,
      Activity activity,
      int unsent,
      boolean asks,
      boolean unread,
      Optional<ListedChat> listed) {

    public ChatOrigin origin() {
      return listed.map(ListedChat::origin).orElse(ChatOrigin.OWN);
    }

    public ListedChat.State state() {
      return listed.map(ListedChat::state).orElse(ListedChat.State.LISTED);
    }

    public boolean isPinned() {
      return listed.filter(it -> it.pin() != ListedChat.Pin.NONE).isPresent();
    }
  }

  /** The activity that a row is marked with. */
  public enum Activity {
    IDLE,
    RUNNING,
    NEEDS_USER
  }

  public int unsent() {
    return rows.stream().mapToInt(Row::unsent).sum();
  }
}
