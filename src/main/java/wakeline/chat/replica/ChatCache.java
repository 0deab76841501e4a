package wakeline.chat.replica;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.Usage;
import wakeline.chat.port.ChatStore;
import wakeline.store.StoreResult;

/** Holds one chat's record, usage and history, and loads and saves them. */
public final class ChatCache {
  /** This fills more than a screen, and is read in a few milliseconds. */
  private static final int FIRST_PAGE_SIZE = 200;

  /** Between two pages the store serves other requests, such as the next chat to be opened. */
  private static final int PAGE_SIZE = 2_000;

  private final ChatStore store;
  private ChatRecord record;
  private History history = History.EMPTY;
  private List<Entry> entries = List.of();
  private Optional<Entry.Gap> innerGap = Optional.empty();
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

  public void save(ChatRecord next) {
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
  public History history() {
    return history;
  }

  /** Returns the history's entries, as the same instance for as long as they are unchanged. */
  public List<Entry> entries() {
    return entries;
  }

  public Usage usage() {
    return usage;
  }

  /** Returns the last gap that has rows above it. */
  Optional<Entry.Gap> innerGap() {
    return innerGap;
  }

  /**
   * Reads the history from its end, unless that has been asked for already.
   *
   * @param onFirstPage runs when the end of a long history can be shown
   * @param done receives the reason if the history cannot be read
   */
  public void readOnce(Runnable onFirstPage, Consumer<Optional<String>> done) {
    if (!requested) {
      requested = true;
      readNext(new ArrayDeque<>(), onFirstPage, done);
    }
  }

  private void readNext(
      Deque<HistorySlice> pages, Runnable onFirstPage, Consumer<Optional<String>> done) {
    store.loadPage(
        record.id(),
        pages.isEmpty() ? ChatStore.END : pages.getFirst().history().first(),
        pages.isEmpty() ? FIRST_PAGE_SIZE : PAGE_SIZE,
        result -> {
          switch (result) {
            case StoreResult.Failed(String reason) -> {
              finish(History.EMPTY);
              done.accept(Optional.of(reason));
            }
            case StoreResult.Ok(HistorySlice page)
                when !pages.isEmpty() && pages.getFirst().hash() != page.hash() ->
                readNext(new ArrayDeque<>(), onFirstPage, done);
            case StoreResult.Ok(HistorySlice page) -> {
              usage = page.usage();
              pages.addFirst(page);
              if (page.reachesStart()) {
                var rows = pages.stream().flatMap(it -> it.history().rows().stream()).toList();
                finish(new History(page.history().first(), rows));
                done.accept(Optional.empty());
                return;
              }
              if (pages.size() == 1) {
                show(page.history());
                onFirstPage.run();
              }
              readNext(pages, onFirstPage, done);
            }
          }
        });
  }

  private void finish(History whole) {
    read = true;
    show(whole);
  }

  private void show(History next) {
    history = next;
    entries = next.entries();
    int gap = History.lastGapIn(next.rows());
    innerGap = gap > 0 ? Optional.of((Entry.Gap) entries.get(gap)) : Optional.empty();
  }

  /** A gateway that has just loaded a chat does not know its usage, so the saved one is kept. */
  public void saveUsage(Usage reported) {
    if (!reported.equals(Usage.UNKNOWN) && !reported.equals(usage)) {
      usage = reported;
      store.saveUsage(record.id(), reported);
    }
  }

  void saveHistory(History next) {
    if (!next.equals(history)) {
      store.saveHistory(record, history, next);
      show(next);
    }
  }
}
