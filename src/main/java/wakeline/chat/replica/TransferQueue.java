package wakeline.chat.replica;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.RemoteChat.PageResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Fetches one gateway's pages one at a time, so that they never fill a thin link, and sizes them so
 * that each takes a second or two.
 */
public final class TransferQueue {
  private static final int FIRST_PAGE_SIZE = 20;
  private static final int MIN_PAGE_SIZE = 5;
  private static final int MAX_PAGE_SIZE = 500;
  private static final Duration GROW_BELOW = Duration.ofSeconds(1);
  private static final Duration SHRINK_ABOVE = Duration.ofSeconds(2);
  private static final Duration FAST_BELOW = Duration.ofMillis(500);

  /** The reasons for a transfer, the most urgent first. */
  public enum Priority {
    /** The newest rows of the chat on screen. */
    OPEN_CHAT,
    /** The newest rows of a chat with work in hand. */
    WORK,
    /** Older rows that the user has asked for. */
    OLDER,
    /** Rows that nobody waits for. */
    AHEAD;

    /** Such a page is broken off for newest rows, because a message may be waiting for those. */
    private boolean yields() {
      return this == OLDER || this == AHEAD;
    }
  }

  /** Asks the gateway for one page. */
  interface Fetch {
    Cancellable start(int limit, Consumer<PageResult> done);
  }

  /** One page that is waiting or under way. */
  final class Transfer {
    private final Priority priority;
    private final int maxRows;
    private final Fetch fetch;
    private final Consumer<PageResult> done;
    private Cancellable call = Cancellable.NONE;

    private Transfer(Priority priority, int maxRows, Fetch fetch, Consumer<PageResult> done) {
      this.priority = priority;
      this.maxRows = maxRows;
      this.fetch = fetch;
      this.done = done;
    }

    boolean isRunning() {
      return equals(running);
    }

    void cancel() {
      waiting.remove(this);
      if (isRunning()) {
        call.cancel();
        running = null;
        // A caller that cancels several transfers must not start each of them in turn.
        loop.execute(TransferQueue.this::startNext);
      }
    }
  }

  private final Loop loop;
  private final List<Transfer> waiting = new ArrayList<>();
  private @Nullable Transfer running;
  private int pageSize = FIRST_PAGE_SIZE;
  private boolean slow;

  public TransferQueue(Loop loop) {
    this.loop = loop;
  }

  /** Returns whether nothing is being fetched, and the last page on this link came quickly. */
  public boolean isIdleAndFast() {
    return running == null && waiting.isEmpty() && !slow;
  }

  /** Forgets the link's speed, because the next socket may be on another network. */
  public void linkChanged() {
    pageSize = Math.min(pageSize, FIRST_PAGE_SIZE);
    slow = false;
  }

  Transfer add(Priority priority, int maxRows, Fetch fetch, Consumer<PageResult> done) {
    var transfer = new Transfer(priority, maxRows, fetch, done);
    waiting.add(transfer);
    if (running != null && running.priority.yields() && !priority.yields()) {
      running.call.cancel();
      waiting.addFirst(running);
      running = null;
    }
    startNext();
    return transfer;
  }

  private void startNext() {
    if (running != null || waiting.isEmpty()) {
      return;
    }
    Transfer next = Collections.min(waiting, Comparator.comparing(it -> it.priority));
    waiting.remove(next);
    running = next;
    int limit = Math.min(next.maxRows, pageSize);
    Duration startedAt = loop.elapsed();
    next.call =
        next.fetch.start(
            limit,
            result -> {
              running = null;
              resize(limit, result, loop.elapsed().minus(startedAt));
              next.done.accept(result);
              startNext();
            });
  }

  private void resize(int limit, PageResult result, Duration took) {
    slow = took.compareTo(FAST_BELOW) > 0;
    if (limit < pageSize) {
      return;
    }
    if (result instanceof RemoteChat.FetchFailed || took.compareTo(SHRINK_ABOVE) > 0) {
      pageSize = Math.max(MIN_PAGE_SIZE, pageSize / 2);
    } else if (result instanceof RemoteChat.Fetched(HistoryPage page)
        && !page.reachesStart()
        && took.compareTo(GROW_BELOW) < 0) {
      pageSize = Math.min(MAX_PAGE_SIZE, pageSize * 2);
    }
  }
}
