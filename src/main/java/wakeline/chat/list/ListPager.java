package wakeline.chat.list;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.chat.model.ChatListPage;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.ChatDirectory.Scope;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;

/**
 * Fetches the pages of the list, one at a time: what is new, then what the user has scrolled to,
 * and the rest only while that delays nothing.
 */
final class ListPager {
  private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
  private static final Duration MAX_RETRY = Duration.ofMinutes(5);
  private static final Duration FAST_BELOW = Duration.ofSeconds(1);
  private static final Duration AHEAD_DELAY = Duration.ofSeconds(1);

  /** Whoever waits for the list is told after this many failures in a row. */
  private static final int MAX_FAILURES = 3;

  private record Reader(Set<ChatOrigin.Kind> kinds, Consumer<Optional<String>> done) {}

  private final ChatContext context;
  private final ChatListReplica replica;
  private final ListSynchronizer.Listener listener;
  private final List<Reader> readers = new ArrayList<>();
  private List<ListWalk> walks = List.of();
  private Set<ChatOrigin.Kind> kindsInView = Set.of();
  private Instant oldestInView = Instant.MAX;
  private Cancellable pending = Cancellable.NONE;
  private boolean linked;
  private boolean busy;
  private boolean slow;
  private int failures;
  private String problem = "";

  ListPager(ChatContext context, ChatListReplica replica, ListSynchronizer.Listener listener) {
    this.context = context;
    this.replica = replica;
    this.listener = listener;
  }

  String problem() {
    return problem.isEmpty() && walks.stream().anyMatch(ListWalk::isTruncated)
        ? "This gateway lists only its newest chats. Search finds the others."
        : problem;
  }

  String failure() {
    return problem;
  }

  boolean isIncomplete() {
    return walks.stream().anyMatch(ListWalk::isIncomplete);
  }

  /** Returns whether pages are on their way that may hold the newest chats. */
  boolean isCatchingUp() {
    return failures == 0 && walks.stream().anyMatch(ListPager::lacksNews);
  }

  void setLinked(boolean now) {
    cancel();
    linked = now;
    failures = 0;
    if (linked) {
      List<Scope> scopes = context.gateway().directory().scopes();
      if (!scopes.equals(walks.stream().map(ListWalk::scope).toList())) {
        walks = scopes.stream().map(scope -> new ListWalk(scope, replica)).toList();
      }
      advance();
    }
  }

  void setInView(Set<ChatOrigin.Kind> kinds, Instant oldest) {
    kindsInView = kinds;
    oldestInView = oldest;
    advance();
  }

  /** Fetches every chat of these kinds afresh. With no kinds, it reports once it has caught up. */
  void readAll(Set<ChatOrigin.Kind> kinds, Consumer<Optional<String>> done) {
    readers.add(new Reader(kinds, done));
    restart(walk -> holdsAny(walk, kinds));
  }

  void markStale() {
    walks.forEach(ListWalk::markStale);
  }

  void restartAll() {
    restart(_ -> true);
  }

  void restartStaleInView() {
    restart(walk -> walk.isStale() && holdsAny(walk, kindsInView));
  }

  void keep(String storedId) {
    walks.forEach(walk -> walk.keep(storedId));
  }

  private void restart(Predicate<ListWalk> which) {
    List<ListWalk> chosen = walks.stream().filter(which).toList();
    if (!chosen.isEmpty()) {
      cancel();
      chosen.forEach(ListWalk::restart);
    }
    advance();
  }

  private void cancel() {
    pending.cancel();
    busy = false;
  }

  void advance() {
    if (!linked || busy) {
      return;
    }
    pending.cancel();
    Optional<ListWalk> needed = first(ListPager::lacksNews).or(() -> first(this::isAskedFor));
    if (needed.isPresent()) {
      fetch(needed.get());
      return;
    }
    report(Optional.empty());
    if (!slow && listener.mayFetchAhead() && first(ListWalk::isWorthFetchingAhead).isPresent()) {
      pending = context.loop().schedule(AHEAD_DELAY, this::fetchAhead);
    }
  }

  private void fetchAhead() {
    first(ListWalk::isWorthFetchingAhead)
        .filter(_ -> listener.isIdleAndFast())
        .ifPresentOrElse(this::fetch, this::advance);
  }

  private static boolean lacksNews(ListWalk walk) {
    return walk.isShortOf(Instant.MAX) || walk.isCatchingUp();
  }

  private boolean isAskedFor(ListWalk walk) {
    return (holdsAny(walk, kindsInView) && walk.isShortOf(oldestInView))
        || (walk.cursor().isPresent()
            && readers.stream().anyMatch(it -> holdsAny(walk, it.kinds())));
  }

  private void fetch(ListWalk walk) {
    busy = true;
    walk.pageRequested();
    Duration startedAt = context.loop().elapsed();
    pending =
        context
            .gateway()
            .directory()
            .page(
                walk.scope(),
                walk.cursor().orElseThrow(),
                walk.nextPageSize(),
                result -> {
                  slow = context.loop().elapsed().minus(startedAt).compareTo(FAST_BELOW) > 0;
                  onPage(walk, result);
                });
  }

  private void onPage(ListWalk walk, CallResult<ChatListPage> result) {
    if (result instanceof CallResult.Ok(ChatListPage page)) {
      failures = 0;
      problem = "";
      walk.apply(page, listener::hasCopy).forEach(listener::onNewMessages);
      busy = false;
      advance();
    } else {
      problem = "The chats cannot be listed. " + result.problem();
      Duration delay =
          Durations.min(FIRST_RETRY.multipliedBy(1L << Math.min(failures++, 10)), MAX_RETRY);
      pending =
          context
              .loop()
              .schedule(
                  delay,
                  () -> {
                    busy = false;
                    advance();
                  });
      if (failures >= MAX_FAILURES) {
        report(Optional.of(problem));
      }
    }
    listener.onProgress();
  }

  private void report(Optional<String> error) {
    List<Reader> due = List.copyOf(readers);
    readers.clear();
    due.forEach(reader -> context.loop().execute(() -> reader.done().accept(error)));
  }

  private Optional<ListWalk> first(Predicate<ListWalk> test) {
    return walks.stream().filter(test).findFirst();
  }

  private static boolean holdsAny(ListWalk walk, Set<ChatOrigin.Kind> kinds) {
    return kinds.stream().anyMatch(walk.scope()::holds);
  }
}
