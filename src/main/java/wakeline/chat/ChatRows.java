package wakeline.chat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.chat.list.ChatListReplica;
import wakeline.chat.model.ListedChat;
import wakeline.chat.view.ChatListState.Activity;
import wakeline.chat.view.ChatListState.Row;

/** Joins the chats that this computer has with the gateway's list, one row for each chat. */
final class ChatRows {
  private static final Comparator<Row> NEWEST_FIRST =
      Comparator.comparing(Row::activeAt).reversed().thenComparing(Row::id);

  /**
   * A chat of this computer's.
   *
   * @param inUse whether it is open or holds anything unsent, so that it must have a row
   */
  record Local(Row row, String storedId, boolean inUse) {}

  private ChatRows() {}

  /** Takes what other clients' turns are doing by stored id, and returns the newest row first. */
  static List<Row> join(
      Collection<Local> locals, ChatListReplica replica, Map<String, Activity> elsewhere) {
    List<Row> rows = new ArrayList<>();
    Set<String> shown = new HashSet<>();
    Set<String> localIds = new HashSet<>();
    // A command and the window can each have made a record of the same chat.
    Comparator<Local> preferred =
        Comparator.comparing((Local it) -> !it.inUse()).thenComparing(Local::row, NEWEST_FIRST);
    for (Local local : locals.stream().sorted(preferred).toList()) {
      Optional<ListedChat> listed = replica.find(local.storedId());
      String storedId = listed.map(ListedChat::storedId).orElse(local.storedId());
      localIds.add(local.row().id());
      if (shown.add(storedId) || local.inUse() || storedId.isEmpty()) {
        rows.add(with(local.row(), listed, elsewhere.getOrDefault(storedId, Activity.IDLE)));
      }
    }
    for (ListedChat chat : replica.chats()) {
      String id = chat.storedId();
      if (!shown.contains(id) && !localIds.contains(id)) {
        Activity activity = elsewhere.getOrDefault(id, Activity.IDLE);
        rows.add(
            new Row(
                id,
                chat.title(),
                chat.activeAt(),
                activity,
                0,
                activity == Activity.NEEDS_USER,
                false,
                Optional.of(chat)));
      }
    }
    rows.sort(NEWEST_FIRST);
    return List.copyOf(rows);
  }

  private static Row with(Row row, Optional<ListedChat> listed, Activity elsewhere) {
    return new Row(
        row.id(),
        row.title(),
        listed.map(ListedChat::activeAt).filter(row.activeAt()::isBefore).orElse(row.activeAt()),
        row.activity() == Activity.IDLE ? elsewhere : row.activity(),
        row.unsent(),
        row.asks() || elsewhere == Activity.NEEDS_USER,
        row.unread(),
        listed);
  }
}
