package wakeline.chat.list;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.ListedChat.Pin;
import wakeline.chat.port.ChatDirectory.Scope;

/**
 * One pass down a scope of the gateway's list, from its newest row. The pages so far hold every
 * chat that was used after a certain time, so a known row from after it that they lack has been
 * deleted.
 */
final class ListWalk {
  private static final int FIRST_PAGE_SIZE = 20;
  private static final int MAX_PAGE_SIZE = 100;

  /** A job can run every minute, so only scrolling fetches more of its runs than this. */
  private static final int MAX_UNASKED_JOB_RUNS = 1_000;

  private final Scope scope;
  private final ChatListReplica replica;
  private final Set<String> seen = new HashSet<>();

  /** These rows have changed here since the page was asked for, so it may have them wrong. */
  private final Set<String> overtaken = new HashSet<>();

  private ChatListPage.Next next = new ChatListPage.More(ChatListPage.FIRST);
  private Instant reached = Instant.MAX;
  private Optional<Instant> newsAfter = Optional.empty();
  private OptionalInt total = OptionalInt.empty();
  private boolean listedBefore;
  private boolean stale;

  /** The gateway counts this many rows that it never lists. */
  private long uncounted;

  ListWalk(Scope scope, ChatListReplica replica) {
    this.scope = scope;
    this.replica = replica;
    listedBefore = !replica.chats().isEmpty();
    restart();
  }

  Scope scope() {
    return scope;
  }

  void restart() {
    // A pass that was broken off may not have reached all that was new.
    if (!isCatchingUp() && listedBefore) {
      newsAfter =
          Optional.of(
              known()
                  .map(ListedChat::activeAt)
                  .findFirst()
                  .or(() -> replica.chats().stream().map(ListedChat::activeAt).findFirst())
                  .orElse(Instant.EPOCH));
    }
    stale = false;
    rewind();
  }

  private void rewind() {
    next = new ChatListPage.More(ChatListPage.FIRST);
    reached = Instant.MAX;
    seen.clear();
  }

  /** Notes that the pages so far may no longer be right. */
  void markStale() {
    stale = true;
  }

  boolean isStale() {
    return stale;
  }

  /** Returns the cursor of the next page, if there is one. */
  Optional<String> cursor() {
    return next instanceof ChatListPage.More(String cursor)
        ? Optional.of(cursor)
        : Optional.empty();
  }

  boolean isTruncated() {
    return next instanceof ChatListPage.Truncated;
  }

  int nextPageSize() {
    return Math.clamp(seen.size(), FIRST_PAGE_SIZE, MAX_PAGE_SIZE);
  }

  /** Returns whether chats that were used since the last pass may still lie ahead. */
  boolean isCatchingUp() {
    return newsAfter.filter(this::isShortOf).isPresent() && seen.size() < MAX_UNASKED_JOB_RUNS;
  }

  boolean isShortOf(Instant time) {
    return cursor().isPresent() && (reached.equals(Instant.MAX) || reached.isAfter(time));
  }

  /** Returns whether the gateway may have rows that this computer lacks, or the other way round. */
  boolean isIncomplete() {
    return cursor().isPresent()
        && (total.isEmpty() || total.getAsInt() - uncounted != known().count());
  }

  boolean isWorthFetchingAhead() {
    return isIncomplete() && (scope == Scope.CHATS || known().count() < MAX_UNASKED_JOB_RUNS);
  }

  void pageRequested() {
    overtaken.clear();
  }

  /** Keeps a row that is newer than the pages from being overwritten or taken for deleted. */
  void keep(String storedId) {
    seen.add(storedId);
    overtaken.add(storedId);
  }

  /** Applies a page, and returns its chats that have new messages. */
  List<ListedChat> apply(ChatListPage page, Predicate<ListedChat> hasCopy) {
    List<ListedChat> rows =
        Stream.concat(page.chats().stream(), page.pinned().stream())
            .filter(it -> !overtaken.contains(it.storedId()))
            .toList();
    List<ListedChat> used = rows.stream().filter(this::hasNewMessages).toList();
    rows.forEach(it -> seen.add(it.storedId()));
    replica.merge(rows);
    total = page.total();
    next = page.next();
    listedBefore = true;
    if (next instanceof ChatListPage.Moved) {
      rewind();
      return used;
    }
    reached = page.chats().isEmpty() ? reached : page.chats().getLast().activeAt();
    boolean ended = next instanceof ChatListPage.End;
    Instant covered = ended ? Instant.MIN : page.reachesBackTo().orElse(Instant.MAX);
    replica.unlist(unseen().filter(it -> it.activeAt().isAfter(covered)).toList(), hasCopy);
    if (scope != Scope.UNARCHIVED) {
      // Each page of these scopes comes with every pinned chat.
      replica.put(
          unseen().filter(it -> it.pin() == Pin.GATEWAY).map(it -> it.with(Pin.NONE)).toList());
    }
    if (ended) {
      uncounted = total.orElse(0) - known().count();
    }
    return used;
  }

  private boolean hasNewMessages(ListedChat chat) {
    return replica
        .earlier(chat)
        .filter(it -> it.messageCount() != ListedChat.UNKNOWN_COUNT)
        .map(it -> chat.messageCount() > it.messageCount())
        .orElseGet(() -> newsAfter.filter(chat.activeAt()::isAfter).isPresent());
  }

  private Stream<ListedChat> known() {
    return replica.chats().stream().filter(scope::holds);
  }

  private Stream<ListedChat> unseen() {
    return known().filter(it -> !seen.contains(it.storedId()));
  }
}
