package wakeline.chat.view;

import java.time.Instant;
import java.util.List;

/**
 * The list of a connection's chats.
 *
 * @param rows most recently active first
 * @param problem why the list may be incomplete or something is not saved, or empty
 */
public record ChatListState(List<Row> rows, List<MissedActivity> missed, String problem) {
  public static final ChatListState EMPTY = new ChatListState(List.of(), List.of(), "");

  /**
   * One chat.
   *
   * @param unsent messages that the gateway is not known to have
   * @param asks whether an approval or a question waits in it
   * @param unread whether a turn has ended in it since the user last looked
   */
  public record Row(
      String id,
      String title,
      Instant activeAt,
      Activity activity,
      int unsent,
      boolean asks,
      boolean unread) {}

  /** The activity that a row is marked with. */
  public enum Activity {
    IDLE,
    RUNNING,
    NEEDS_USER
  }

  /** Something that happened while the link was down or the app was closed. */
  public record MissedActivity(String chatId, String title, Kind kind) {

    public enum Kind {
      FINISHED,
      /** The turn was answered, but one of its commands was not approved and did not run. */
      BLOCKED,
      STOPPED,
      FAILED,
      CUT_OFF,
      UNKNOWN,
      EXPIRED
    }
  }

  public int unsent() {
    return rows.stream().mapToInt(Row::unsent).sum();
  }
}
