package wakeline.chat.replica;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.replica.TransferQueue.Priority;
import wakeline.chat.view.Wait;

/** Fetches pages into a replica, one after another, until its caller has the rows that it needs. */
final class PageWalk {
  private static final String CHANGED = "The chat changed on the gateway while it was being read.";
  private static final int ANY_SIZE = Integer.MAX_VALUE;

  /** Chooses what a walk fetches next. */
  interface Goal {
    /** Returns the index of the gap to fill, or -1 if these rows are enough. */
    int nextGap(List<HistoryRow> rows, int rowsFetched);
  }

  private final Replica replica;
  private final Priority priority;
  private final Goal goal;
  private final Consumer<Optional<String>> done;
  private TransferQueue.@Nullable Transfer transfer;
  private long bytes;
  private long pageBytes;
  private int rows;

  /** The callback receives the reason if the walk fails. */
  PageWalk(Replica replica, Priority priority, Goal goal, Consumer<Optional<String>> done) {
    this.replica = replica;
    this.priority = priority;
    this.goal = goal;
    this.done = done;
  }

  Priority priority() {
    return priority;
  }

  Wait progress() {
    Wait.Reason reason = priority == Priority.OLDER ? Wait.Reason.OLDER_ROWS : Wait.Reason.NEW_ROWS;
    boolean queued = transfer != null && !transfer.isRunning();
    return new Wait(queued ? Wait.Reason.OTHER_TRANSFER : reason, bytes + pageBytes, rows);
  }

  void startAtNewest(int maxRows, Consumer<HistoryPage> merge) {
    fetch(
        HistoryPage.NEWEST,
        maxRows,
        page -> {
          merge.accept(page);
          next();
        },
        () -> fail(CHANGED));
  }

  void next() {
    List<HistoryRow> known = replica.fetched();
    int index = goal.nextGap(known, rows);
    if (index < 0 || !(known.get(index).entry() instanceof Entry.Gap gap)) {
      finish(Optional.empty());
      return;
    }
    long below = index + 1 < known.size() ? known.get(index + 1).id() : HistoryRow.NO_ID;
    fetch(
        gap.cursor(),
        ANY_SIZE,
        page -> fill(gap, page),
        () -> seek(gap, below, HistoryPage.NEWEST));
  }

  void fail(String reason) {
    if (transfer != null) {
      transfer.cancel();
    }
    finish(Optional.of(reason));
  }

  /** Finds a gap whose cursor has gone stale, by reading back to the row right below it. */
  private void seek(Entry.Gap gap, long below, String cursor) {
    fetch(
        cursor,
        ANY_SIZE,
        page -> {
          if (page.rows().stream().anyMatch(row -> row.id() == below)) {
            fill(gap, page);
          } else if (page.reachesStart() || below == HistoryRow.NO_ID) {
            fail(CHANGED);
          } else {
            seek(gap, below, page.older());
          }
        },
        () -> fail(CHANGED));
  }

  private void fill(Entry.Gap gap, HistoryPage page) {
    replica.fill(gap, page);
    next();
  }

  private void fetch(String cursor, int maxRows, Consumer<HistoryPage> onPage, Runnable onStale) {
    transfer =
        replica
            .transfers()
            .add(
                priority,
                maxRows,
                (limit, callback) -> replica.fetchPage(cursor, limit, this::onBytes, callback),
                result -> {
                  transfer = null;
                  bytes += pageBytes;
                  pageBytes = 0;
                  switch (result) {
                    case RemoteChat.Fetched(HistoryPage page) -> {
                      rows += page.rows().size();
                      onPage.accept(page);
                    }
                    case RemoteChat.StaleCursor _ -> onStale.run();
                    case RemoteChat.FetchFailed(String reason) -> fail(reason);
                  }
                });
  }

  private void onBytes(long received) {
    pageBytes = received;
    replica.changed();
  }

  private void finish(Optional<String> error) {
    replica.ended(this);
    done.accept(error);
  }
}
