package wakeline.chat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import wakeline.store.Commit;

/** What this computer keeps of one chat, besides its outbox: its record and its history. */
final class LocalCopy {
  /** More than a screen, and read in a few milliseconds. */
  private static final int FIRST_PAGE = 200;

  /** Between two pages the disk serves others, such as the next chat to be opened. */
  private static final int LATER_PAGES = 2_000;

  private final ChatStore store;
  private ChatRecord record;
  private Page latest = Page.EMPTY;
  private Usage usage = Usage.UNKNOWN;
  private boolean asked;
  private boolean read;

  LocalCopy(ChatStore store, ChatRecord saved) {
    this.store = store;
    this.record = saved;
  }

  ChatRecord record() {
    return record;
  }

  /** Changes the record for a message's commit to save, so that both land or neither does. */
  void stage(ChatRecord next) {
    record = next;
  }

  void save(ChatRecord next) {
    if (!next.equals(record)) {
      record = next;
      store.saveChat(next);
    }
  }

  void retitle(String title) {
    if (!title.isEmpty()) {
      save(record.titled(title));
    }
  }

  boolean isRead() {
    return read;
  }

  /** What there is to show: the history once it is read, and until then its end. */
  Page shown(List<Entry> history) {
    return read ? new Page(0, history, usage) : latest;
  }

  /**
   * Reads the history from its end, unless that has been asked for already.
   *
   * @param glimpsed told when the end of a long history can be {@linkplain #shown shown}
   */
  void readOnce(Runnable glimpsed, Consumer<Commit<List<Entry>>> done) {
    if (!asked) {
      asked = true;
      readBefore(ChatStore.END, new ArrayDeque<>(), glimpsed, done);
    }
  }

  private void readBefore(
      int position, Deque<Page> pages, Runnable glimpsed, Consumer<Commit<List<Entry>>> done) {
    store.loadPage(
        record.id(),
        position,
        pages.isEmpty() ? FIRST_PAGE : LATER_PAGES,
        commit -> {
          switch (commit) {
            case Commit.Failed(String reason) -> finish(new Commit.Failed<>(reason), done);
            case Commit.Done(Page page) -> {
              usage = page.usage();
              pages.addFirst(page);
              if (page.first() == 0) {
                List<Entry> history = new ArrayList<>();
                pages.forEach(it -> history.addAll(it.entries()));
                finish(new Commit.Done<>(List.copyOf(history)), done);
                return;
              }
              if (pages.size() == 1) {
                latest = page;
                glimpsed.run();
              }
              readBefore(page.first(), pages, glimpsed, done);
            }
          }
        });
  }

  private void finish(Commit<List<Entry>> history, Consumer<Commit<List<Entry>>> done) {
    read = true;
    latest = Page.EMPTY;
    done.accept(history);
  }

  /** A gateway that has just loaded a chat knows nothing of its usage, so ours is kept. */
  void used(Usage told) {
    if (!told.equals(Usage.UNKNOWN) && !told.equals(usage)) {
      usage = told;
      store.saveUsage(record.id(), told);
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
