package wakeline.chat;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ListedChat;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;

/**
 * Keeps a copy of the gateway's list of chats. A change fetches only the chats that were used last,
 * back to one that is unchanged. That misses an older chat's renaming or deletion, so the whole
 * list follows some minutes later. Listing can stall a gateway for seconds, so it is not repeated
 * on every reconnect, and a burst of change events costs one call.
 */
final class RemoteChatList {
  private static final int FIRST_PAGE = 3;
  private static final int PAGE_GROWTH = 8;
  private static final int MAX_CHATS = 1000;
  private static final Duration MAX_AGE = Duration.ofMinutes(5);
  private static final Duration REFRESH_DELAY = Duration.ofSeconds(2);

  /** Stands for {@link wakeline.chat.port.ChatGateway#list}. */
  interface Source {
    void list(int limit, Consumer<CallResult<ChatListPage>> callback);
  }

  private final Loop loop;
  private final Source source;
  private final Consumer<List<ListedChat>> store;
  private final Runnable onChanged;
  private final List<Runnable> awaitingList = new ArrayList<>();
  private List<ListedChat> chats = List.of();
  private Instant fetchedAt = Instant.EPOCH;
  private Cancellable fullRefresh = Cancellable.NONE;
  private boolean wantsAll = true;
  private boolean scheduled;
  private boolean fetching;
  private boolean changedDuringFetch;
  private boolean refused;
  private String problem = "";

  RemoteChatList(Loop loop, Source source, Consumer<List<ListedChat>> store, Runnable onChanged) {
    this.loop = loop;
    this.source = source;
    this.store = store;
    this.onChanged = onChanged;
  }

  List<ListedChat> chats() {
    return chats;
  }

  String problem() {
    return problem;
  }

  Optional<ListedChat> find(String storedId) {
    return chats.stream().filter(chat -> chat.storedId().equals(storedId)).findFirst();
  }

  void restore(List<ListedChat> cached) {
    chats = cached;
  }

  /**
   * Records that the user has renamed a chat or, if there is no title, deleted it. A list that is
   * on its way may be older, so another is fetched.
   */
  void amend(String storedId, Optional<String> title) {
    chats =
        chats.stream()
            .flatMap(
                it ->
                    it.storedId().equals(storedId)
                        ? title.map(it::withTitle).stream()
                        : Stream.of(it))
            .toList();
    store.accept(chats);
    wantsAll |= fetching;
    refreshSoon();
  }

  void linked() {
    // The next socket may lead to another server, which does list its chats.
    if (refused || fetchedAt.plus(MAX_AGE).isBefore(loop.wall())) {
      refreshIn(Duration.ZERO);
    }
  }

  /** Reports when the gateway next answers, which may be after a reconnect. */
  void refresh(Runnable done) {
    awaitingList.add(done);
    wantsAll = true;
    refreshIn(Duration.ZERO);
  }

  void refreshSoon() {
    refreshIn(REFRESH_DELAY);
  }

  private void refreshIn(Duration delay) {
    if (!scheduled) {
      scheduled = true;
      loop.schedule(
          delay,
          () -> {
            scheduled = false;
            if (fetching) {
              changedDuringFetch = true;
            } else {
              int limit = wantsAll ? MAX_CHATS : FIRST_PAGE;
              wantsAll = false;
              fetch(limit);
            }
          });
    }
  }

  private void fetch(int limit) {
    fetching = true;
    source.list(limit, result -> onPage(limit, result));
  }

  private void onPage(int limit, CallResult<ChatListPage> result) {
    fetching = false;
    if (result instanceof CallResult.Ok(ChatListPage page)) {
      if (page.complete() || limit == MAX_CHATS) {
        fullRefresh.cancel();
        fullRefresh = Cancellable.NONE;
        fetched(new CallResult.Ok<>(page.chats()));
      } else {
        joinToKnown(page.chats())
            .ifPresentOrElse(
                joined -> {
                  refreshAllLater();
                  fetched(new CallResult.Ok<>(joined));
                },
                () -> fetch(Math.min(limit * PAGE_GROWTH, MAX_CHATS)));
      }
    } else {
      wantsAll |= limit == MAX_CHATS;
      fetched(result.map(ChatListPage::chats));
    }
    if (changedDuringFetch && !fetching) {
      changedDuringFetch = false;
      refreshIn(Duration.ZERO);
    }
  }

  /**
   * Appends the known chats that are older than these. Returns nothing unless the last of these is
   * unchanged, and every chat that stood before it is still there.
   */
  private Optional<List<ListedChat>> joinToKnown(List<ListedChat> newest) {
    int known = newest.isEmpty() ? -1 : chats.indexOf(newest.getLast());
    Set<String> ids = newest.stream().map(ListedChat::storedId).collect(toSet());
    if (known < 0 || !chats.stream().limit(known).allMatch(it -> ids.contains(it.storedId()))) {
      return Optional.empty();
    }
    Stream<ListedChat> older = chats.stream().filter(it -> !ids.contains(it.storedId()));
    return Optional.of(Stream.concat(newest.stream(), older).toList());
  }

  private void refreshAllLater() {
    if (fullRefresh.equals(Cancellable.NONE)) {
      fullRefresh =
          loop.schedule(
              MAX_AGE,
              () -> {
                fullRefresh = Cancellable.NONE;
                wantsAll = true;
                refreshIn(Duration.ZERO);
              });
    }
  }

  private void fetched(CallResult<List<ListedChat>> result) {
    fetchedAt = loop.wall();
    refused = result instanceof CallResult.Rejected || result instanceof CallResult.Failed;
    switch (result) {
      case CallResult.Ok(List<ListedChat> listed) -> {
        problem = "";
        if (!listed.equals(chats)) {
          chats = listed;
          store.accept(listed);
        }
      }
      case CallResult.Rejected<?> rejected ->
          problem = "The gateway cannot list its chats: " + rejected.message();
      case CallResult.Failed<?> failed ->
          problem = "The chats cannot be listed: " + failed.message();
      // Asking again at once would close the next socket too.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          problem = failure.message();
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ -> fetchedAt = Instant.EPOCH;
    }
    onChanged.run();
    if (!fetchedAt.equals(Instant.EPOCH)) {
      List<Runnable> waiting = List.copyOf(awaitingList);
      awaitingList.clear();
      waiting.forEach(Runnable::run);
    } else if (!awaitingList.isEmpty()) {
      // The next link may have come before this failure was reported.
      refreshSoon();
    }
  }
}
