package wakeline.chat.replica;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.chat.replica.TransferQueue.Priority;
import wakeline.chat.view.Wait;
import wakeline.loop.Cancellable;

/**
 * Brings one chat's copy of its history up to the gateway's.
 *
 * <p>The newest rows are merged into a list that is not shown yet, because some of them may belong
 * to a turn that is on screen as it streams. They are shown and saved when they are {@linkplain
 * #commit committed}. A page that fills a gap among the committed rows is shown at once.
 */
public final class Replica {
  /** A gap below known rows stays open if this many rows have not closed it. */
  private static final int MAX_CATCH_UP_ROWS = 60;

  private final ChatCache cache;
  private final RemoteChat remote;
  private final TransferQueue transfers;
  private final Runnable onChanged;
  private final List<PageWalk> walks = new ArrayList<>();
  private @Nullable List<HistoryRow> fetched;

  /** The fetched rows are at least as new as the snapshot that had this version. */
  private String version = "";

  public Replica(ChatCache cache, RemoteChat remote, TransferQueue transfers, Runnable onChanged) {
    this.cache = cache;
    this.remote = remote;
    this.transfers = transfers;
    this.onChanged = onChanged;
  }

  /** Returns every row that is known, committed or not. */
  public List<HistoryRow> fetched() {
    return fetched != null ? fetched : cache.history().rows();
  }

  /** Shows and saves the first {@code count} of these rows, which replace the fetched ones. */
  public void commit(List<HistoryRow> rows, int count) {
    fetched = rows;
    cache.saveHistory(new History(cache.history().first(), List.copyOf(rows.subList(0, count))));
  }

  /** Returns the progress of the most urgent transfer that somebody waits for. */
  public Optional<Wait> progress() {
    return walks.stream()
        .filter(walk -> walk.priority() != Priority.AHEAD)
        .min(Comparator.comparing(PageWalk::priority))
        .map(PageWalk::progress);
  }

  /** Makes the next snapshot fetch the newest rows, whatever its version. */
  public void forgetVersion() {
    version = "";
  }

  public boolean isFetching() {
    return !walks.isEmpty();
  }

  /** Ends every transfer. Their callers receive this reason. */
  public void cancel(String reason) {
    List.copyOf(walks).forEach(walk -> walk.fail(reason));
  }

  /**
   * Fetches the rows that the gateway has stored up to a snapshot. The callback runs at once if the
   * snapshot's version shows that there are none.
   *
   * @param expectedRows how many rows are thought to be new
   * @param isEnough whether rows that still have a gap reach back far enough
   * @param done receives the reason if the rows could not be fetched
   */
  public void fetchTail(
      Priority priority,
      String snapshotVersion,
      int expectedRows,
      Predicate<List<HistoryRow>> isEnough,
      Consumer<Optional<String>> done) {
    PageWalk walk =
        begin(
            priority,
            (rows, count) -> gapInTail(rows, count, isEnough),
            error -> {
              version = error.isEmpty() ? snapshotVersion : "";
              done.accept(error);
            });
    if (!snapshotVersion.isEmpty() && snapshotVersion.equals(version)) {
      walk.next();
    } else {
      walk.startAtNewest(firstPageSize(expectedRows), this::mergeNewest);
    }
  }

  /**
   * Fetches the newest rows of a chat that need not be attached. An empty page is ignored, since it
   * is also what a gateway gives for a chat that it has lost.
   */
  public void peek(Priority priority, Consumer<Optional<String>> done) {
    begin(priority, (rows, count) -> gapInTail(rows, count, _ -> true), done)
        .startAtNewest(
            firstPageSize(0),
            page -> {
              if (!page.rows().isEmpty() || !page.reachesStart()) {
                mergeNewest(page);
              }
            });
  }

  /** Fetches one page of a gap. */
  public void fillOnce(Priority priority, Entry.Gap gap, Consumer<Optional<String>> done) {
    begin(priority, (rows, _) -> indexOf(gap, rows), done).next();
  }

  /** Fetches every gap, and reports the number of rows after each page. */
  public void fillAll(IntConsumer onRows, Consumer<Optional<String>> done) {
    PageWalk.Goal everyGap =
        (rows, _) -> {
          onRows.accept(rows.size());
          return History.lastGapIn(rows);
        };
    begin(Priority.OLDER, everyGap, done).next();
  }

  /** Fetches gaps, from the newest, until the rows are enough or none is missing. */
  void fillUntil(Predicate<List<HistoryRow>> isEnough, Consumer<Optional<String>> done) {
    begin(Priority.OLDER, (rows, _) -> isEnough.test(rows) ? -1 : History.lastGapIn(rows), done)
        .next();
  }

  /** One known row is fetched again, to show that the new rows follow it. */
  private int firstPageSize(int expectedRows) {
    return !fetched().isEmpty() && fetched().getLast().hasId()
        ? expectedRows + 1
        : Integer.MAX_VALUE;
  }

  private static int gapInTail(
      List<HistoryRow> rows, int rowsFetched, Predicate<List<HistoryRow>> isEnough) {
    int gap = History.lastGapIn(rows);
    if (gap < 0) {
      return gap;
    }
    int below = rows.size() - gap - 1;
    boolean justOpened = gap > 0 && below <= rowsFetched && below < MAX_CATCH_UP_ROWS;
    return below == 0 || justOpened || !isEnough.test(rows) ? gap : -1;
  }

  private void mergeNewest(HistoryPage page) {
    fetched = HistoryMerger.withNewest(fetched(), page);
  }

  private PageWalk begin(Priority priority, PageWalk.Goal goal, Consumer<Optional<String>> done) {
    var walk = new PageWalk(this, priority, goal, done);
    walks.add(walk);
    changed();
    return walk;
  }

  private static int indexOf(Entry.Gap gap, List<HistoryRow> rows) {
    return History.lastIndex(rows, row -> row.entry().equals(gap));
  }

  // What a walk uses.

  TransferQueue transfers() {
    return transfers;
  }

  Cancellable fetchPage(String cursor, int limit, LongConsumer onBytes, Consumer<PageResult> done) {
    changed();
    return remote.fetchPage(cache.record().ids().stored(), cursor, limit, onBytes, done);
  }

  /** Another walk may have filled the gap while this page was on its way. */
  void fill(Entry.Gap gap, HistoryPage page) {
    int index = indexOf(gap, fetched());
    if (index < 0) {
      return;
    }
    fetched = HistoryMerger.withOlder(fetched(), index, page);
    History shown = cache.history();
    int shownIndex = indexOf(gap, shown.rows());
    if (shownIndex >= 0) {
      List<HistoryRow> rows = HistoryMerger.withOlder(shown.rows(), shownIndex, page);
      cache.saveHistory(new History(shown.end() - rows.size(), rows));
    }
    changed();
  }

  void ended(PageWalk walk) {
    walks.remove(walk);
    changed();
  }

  void changed() {
    onChanged.run();
  }
}
