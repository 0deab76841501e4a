package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.chat.model.Entry;
import wakeline.store.Database;
import wakeline.store.Sql;

/**
 * Saves histories one slice per transaction, so that a message on its way to the outbox never waits
 * for a long history. Its state belongs to the database's thread.
 */
final class HistoryWriter {
  private static final int SLICE_SIZE = 500;

  /** A history whose first {@code saved} entries are known to be on disk. */
  private record Unfinished(List<Entry> history, int saved) {}

  private final Database database;
  private final Map<EntryTable, Unfinished> unfinished = new HashMap<>();

  HistoryWriter(Database database) {
    this.database = database;
  }

  /** Replaces any save of this chat that is under way. */
  void save(EntryTable table, List<Entry> history, int unchanged, Database.Work<?> first) {
    database.transactWithRetry(
        sql -> {
          Unfinished earlier = unfinished.get(table);
          int saved = earlier == null ? unchanged : Math.min(unchanged, earlier.saved());
          unfinished.put(table, new Unfinished(history, saved));
          first.run(sql);
          return slice(sql, table);
        },
        saved -> continueSaving(table, saved));
  }

  /** Drops what is left to save of a deleted chat. */
  void forget(EntryTable table) {
    unfinished.remove(table);
  }

  /** Returns the history that is not yet completely saved. It must be called in a transaction. */
  Optional<List<Entry>> unfinished(EntryTable table) {
    return Optional.ofNullable(unfinished.get(table)).map(Unfinished::history);
  }

  private int slice(Sql sql, EntryTable table) throws SQLException {
    Unfinished job = unfinished.get(table);
    return job == null ? 0 : table.put(sql, job.history(), job.saved(), SLICE_SIZE);
  }

  private void continueSaving(EntryTable table, int saved) {
    Unfinished job = unfinished.get(table);
    if (job != null) {
      if (saved < job.history().size()) {
        unfinished.put(table, new Unfinished(job.history(), saved));
        database.transactWithRetry(sql -> slice(sql, table), next -> continueSaving(table, next));
      } else {
        unfinished.remove(table);
      }
    }
  }
}
