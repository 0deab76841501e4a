package wakeline.chat;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.Commit;

/** What this computer keeps of one chat, besides its outbox: its record and its history. */
final class LocalCopy {
  private final ChatStore store;
  private ChatRecord record;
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

  /** Reads the history, unless that has been asked for already. */
  void readOnce(Consumer<Commit<List<Entry>>> done) {
    if (!asked) {
      asked = true;
      store.loadHistory(
          record.id(),
          commit -> {
            read = true;
            done.accept(commit);
          });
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
