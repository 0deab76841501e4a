package wakeline.chat.replica;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.replica.TransferQueue.Priority;
import wakeline.store.StoreResult;

/** Fetches the rows that a person wants to read. Nothing here attaches the chat. */
public final class HistoryLoader {
  private final ChatCache cache;
  private final Replica replica;
  private final BooleanSupplier isFollowed;
  private final List<Runnable> afterDiskRead = new ArrayList<>();
  private final Set<Long> idsFetchedAhead = new HashSet<>();
  private boolean previewed;
  private boolean previewing;
  private boolean loadingOlder;
  private boolean aheadFailed;
  private boolean aheadOfEvents;
  private boolean hasUnannouncedRows;
  private int wholeReads;
  private String problem = "";

  /**
   * Creates a loader.
   *
   * @param isFollowed whether the chat's snapshots decide which of the newest rows are shown
   */
  public HistoryLoader(ChatCache cache, Replica replica, BooleanSupplier isFollowed) {
    this.cache = cache;
    this.replica = replica;
    this.isFollowed = isFollowed;
  }

  /** Returns why older rows could not be fetched, or an empty string. */
  public String problem() {
    return problem;
  }

  /** Returns whether rows have been shown since the last snapshot that no event has announced. */
  public boolean isAheadOfEvents() {
    return aheadOfEvents;
  }

  /**
   * Notes a snapshot and its rows.
   *
   * @param unannounced whether it brought rows although no turn was followed
   */
  public void snapshotApplied(boolean unannounced) {
    aheadOfEvents = false;
    hasUnannouncedRows = unannounced;
  }

  public boolean isReadingAll() {
    return wholeReads > 0;
  }

  public boolean needsDiskRead() {
    return !afterDiskRead.isEmpty();
  }

  /** Starts what has been waiting for the saved history. */
  public void diskRead() {
    List<Runnable> due = List.copyOf(afterDiskRead);
    afterDiskRead.clear();
    due.forEach(Runnable::run);
  }

  public void linkChanged() {
    // Rows come on another connection, so the socket may have been dead when they did.
    aheadOfEvents |= hasUnannouncedRows;
    aheadFailed = false;
    problem = "";
  }

  /**
   * Fetches the last page of a chat that has no rows here, once. This comes before the attach,
   * because old Hermes fills the link with the whole history when it is attached to.
   *
   * @return whether the page is still on its way
   */
  public boolean preview() {
    if (!previewed && cache.record().established() && replica.fetched().isEmpty()) {
      previewed = true;
      previewing = true;
      fetchNewest(Priority.OPEN_CHAT, _ -> previewing = false);
    }
    return previewing;
  }

  /** Fetches one page of the gap at this position, unless a page is on its way. */
  public void loadOlder(int position) {
    History shown = cache.history();
    if (!loadingOlder
        && position >= shown.first()
        && position < shown.end()
        && shown.rows().get(position - shown.first()).entry() instanceof Entry.Gap gap) {
      loadingOlder = true;
      replica.fillOnce(
          Priority.OLDER,
          gap,
          error -> {
            loadingOlder = false;
            problem = error.orElse("");
          });
    }
  }

  /** Fetches a page of a gap between known rows. Those above it may have been undone. */
  public void fillAhead() {
    if (aheadFailed || replica.isFetching()) {
      return;
    }
    cache
        .innerGap()
        .filter(gap -> replica.fetched().contains(HistoryRow.withoutId(gap)))
        .ifPresent(
            gap -> {
              replica.fillOnce(
                  Priority.AHEAD,
                  gap,
                  error -> {
                    aheadFailed = error.isPresent();
                  });
            });
  }

  /** Fetches the newest rows for reading offline. The callback runs whether or not they came. */
  public void fetchAhead(Runnable done) {
    whenRead(
        () -> {
          Set<Long> before = fetchedIds().collect(Collectors.toSet());
          fetchNewest(
              Priority.AHEAD,
              _ -> {
                fetchedIds().filter(id -> !before.contains(id)).forEach(idsFetchedAhead::add);
                done.run();
              });
        });
  }

  /** Reports whether this computer has the stored message, other than by {@link #fetchAhead}. */
  public void hasSeenRow(long id, Consumer<Boolean> done) {
    whenRead(
        () -> done.accept(!idsFetchedAhead.contains(id) && fetchedIds().anyMatch(it -> it == id)));
  }

  private Stream<Long> fetchedIds() {
    return replica.fetched().stream().filter(HistoryRow::hasId).map(HistoryRow::id);
  }

  /**
   * Fetches older rows until one passes the test or none is missing. Leaving the chat ends that.
   *
   * @param done receives the reason if the rows could not be fetched
   */
  public void readBackTo(Predicate<HistoryRow> test, Consumer<Optional<String>> done) {
    whenRead(
        () ->
            fetchNewest(
                Priority.OLDER,
                error -> {
                  if (error.isPresent()) {
                    done.accept(error);
                  } else {
                    replica.fillUntil(rows -> rows.stream().anyMatch(test), done);
                  }
                }));
  }

  /** Fetches every row that is missing, and reports the whole history. */
  public void readAll(IntConsumer onRows, Consumer<StoreResult<List<HistoryRow>>> done) {
    wholeReads++;
    Consumer<Optional<String>> report =
        error -> {
          wholeReads--;
          done.accept(
              error.isPresent()
                  ? new StoreResult.Failed<>(error.get())
                  : new StoreResult.Ok<>(replica.fetched()));
        };
    Consumer<Optional<String>> fillGaps =
        error -> {
          if (error.isPresent()) {
            report.accept(error);
          } else {
            replica.fillAll(onRows, report);
          }
        };
    whenRead(() -> fetchNewest(Priority.OLDER, fillGaps));
  }

  private void fetchNewest(Priority priority, Consumer<Optional<String>> done) {
    if (!cache.record().ids().exists()) {
      done.accept(Optional.empty());
      return;
    }
    replica.peek(
        priority,
        error -> {
          if (error.isEmpty() && !isFollowed.getAsBoolean()) {
            aheadOfEvents |= !replica.fetched().equals(cache.history().rows());
            replica.commit(replica.fetched(), replica.fetched().size());
          }
          done.accept(error);
        });
  }

  private void whenRead(Runnable action) {
    afterDiskRead.add(action);
    replica.changed();
  }
}
