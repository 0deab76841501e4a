package wakeline.chat.sync;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatStore;
import wakeline.store.StoreResult;

/** Holds one chat's record and usage, and loads and saves its history. */
public final class ChatCache {
  /** This fills more than a screen, and is read in a few milliseconds. */
  private static final int FIRST_PAGE_SIZE = 200;

  /** Between two pages the store serves other requests, such as the next chat to be opened. */
  private static final int PAGE_SIZE = 2_000;

  private final ChatStore store;
  private ChatRecord record;
  private HistorySlice latest = HistorySlice.EMPTY;
  private Usage usage = Usage.UNKNOWN;
  private boolean requested;
  private boolean read;

  public ChatCache(ChatStore store, ChatRecord saved) {
    this.store = store;
    this.record = saved;
  }

  public ChatRecord record() {
    return record;
  }

  /** Changes the record in memory. The next write of a message saves both in one transaction. */
  public void setUnsaved(ChatRecord next) {
    record = next;
  }

  void save(ChatRecord next) {
    if (!next.equals(record)) {
      record = next;
      store.saveChat(next);
    }
  }

  public void retitle(String title) {
    if (!title.isEmpty()) {
      save(record.withTitle(title));
    }
  }

  public boolean isRead() {
    return read;
  }

  /** Returns the history once it has been read, and until then its last page. */
  public HistorySlice shown(List<Entry> history) {
    return read ? new HistorySlice(0, history, usage) : latest;
  }

  /**
   * Reads the history from its end, unless that has been asked for already.
   *
   * @param onFirstPage runs when the end of a long history can be {@linkplain #shown shown}
   */
  public void readOnce(Runnable onFirstPage, Consumer<StoreResult<List<Entry>>> done) {
    if (!requested) {
      requested = true;
      readBefore(ChatStore.END, new ArrayDeque<>(), onFirstPage, done);
    }
  }

  private void readBefore(
      int position,
      Deque<HistorySlice> pages,
      Runnable onFirstPage,
      Consumer<StoreResult<List<Entry>>> done) {
    store.loadPage(
        record.id(),
        position,
        pages.isEmpty() ? FIRST_PAGE_SIZE : PAGE_SIZE,
        result -> {
          switch (result) {
            case StoreResult.Failed(String reason) ->
                finish(new StoreResult.Failed<>(reason), done);
            case StoreResult.Done(HistorySlice page) -> {
              usage = page.usage();
              pages.addFirst(page);
              if (page.first() == 0) {
                List<Entry> history = new ArrayList<>();
                pages.forEach(it -> history.addAll(it.entries()));
                finish(new StoreResult.Done<>(List.copyOf(history)), done);
                return;
              }
              if (pages.size() == 1) {
                latest = page;
                onFirstPage.run();
              }
              readBefore(page.first(), pages, onFirstPage, done);
            }
          }
        });
  }

  private void finish(StoreResult<List<Entry>> history, Consumer<StoreResult<List<Entry>>> done) {
    read = true;
    latest = HistorySlice.EMPTY;
    done.accept(history);
  }

  /** A gateway that has just loaded a chat does not know its usage, so the saved one is kept. */
  void saveUsage(Usage reported) {
    if (!reported.equals(Usage.UNKNOWN) && !reported.equals(usage)) {
      usage = reported;
      store.saveUsage(record.id(), reported);
    }
  }

  void saveHistory(List<Entry> before, List<Entry> after) {
    if (!after.equals(before)) {
      int same = 0;
      while (same < Math.min(before.size(), after.size())
          && before.get(same).equals(after.get(same))) {
        same++;
      }
      store.saveHistory(record, after, same);
    }
  }
}
