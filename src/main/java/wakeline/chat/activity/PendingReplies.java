package wakeline.chat.activity;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import wakeline.chat.model.ListedChat;

/**
 * The chats whose last rows are still to be read. A job's runs are read from the latest back, until
 * one has something to say. Chats and jobs take turns, so that a busy job delays no other.
 */
final class PendingReplies {
  /** This is more than a night of a job that runs every five minutes. */
  private static final int MAX_SILENT_RUNS = 150;

  private static final class Group {
    final Map<String, ListedChat> byStoredId = new HashMap<>();
    int passedOver;

    ListedChat latest() {
      return Collections.max(byStoredId.values(), Comparator.comparing(ListedChat::activeAt));
    }
  }

  private final Map<String, Group> groups = new LinkedHashMap<>();

  void add(ListedChat chat) {
    groups.computeIfAbsent(key(chat), _ -> new Group()).byStoredId.put(chat.storedId(), chat);
  }

  Optional<ListedChat> next(Predicate<ListedChat> isReady) {
    return groups.values().stream().map(Group::latest).filter(isReady).findFirst();
  }

  /** Returns whether so many later runs of its job had nothing to say that this one is not read. */
  boolean isBeyondLimit(ListedChat chat) {
    Group group = groups.get(key(chat));
    return group != null && group.passedOver >= MAX_SILENT_RUNS;
  }

  /**
   * Takes off a chat that has been read, unless it has changed meanwhile.
   *
   * @param hadResult whether it makes the earlier runs of its job needless to read
   */
  void remove(ListedChat chat, boolean hadResult) {
    Group group = groups.remove(key(chat));
    if (group == null) {
      return;
    }
    group.byStoredId.remove(chat.storedId(), chat);
    if (hadResult) {
      group
          .byStoredId
          .values()
          .removeIf(
              it ->
                  !it.storedId().equals(chat.storedId())
                      && !it.activeAt().isAfter(chat.activeAt()));
    }
    group.passedOver = hadResult ? 0 : group.passedOver + 1;
    if (!group.byStoredId.isEmpty()) {
      groups.put(key(chat), group);
    }
  }

  private static String key(ListedChat chat) {
    return chat.origin().jobId().isEmpty() ? chat.storedId() : chat.origin().jobId();
  }
}
