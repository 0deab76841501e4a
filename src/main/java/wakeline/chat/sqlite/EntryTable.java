package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.util.List;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.Usage;
import wakeline.store.Sql;

/**
 * The copy of one chat's history. Positions have no holes, and a gap is an entry like any other.
 */
record EntryTable(String connectionId, String chatId) {
  private static final String FROM_CHAT = " FROM entry WHERE connection_id = ? AND chat_id = ?";

  private static final String ONE_CHAT = " WHERE connection_id = ? AND id = ?";

  /** Entries are moved by way of positions this far off, because no two may ever share one. */
  private static final long FAR = 1L << 40;

  /** Where a saved history begins and ends, with the hash of its rows. */
  private record Extent(int first, int end, long hash) {
    static Extent of(History history) {
      long hash = 0;
      for (HistoryRow row : history.rows()) {
        hash =
            hash * 1_000_003
                + (row.entry() instanceof Entry.Gap(String cursor) ? cursor.hashCode() : row.id());
      }
      return new Extent(history.first(), history.end(), hash);
    }
  }

  /** A search covers a row's text, and a tool call's arguments and result. */
  static final String SEARCHED =
      "concat_ws(char(10), entry.text, nullif(entry.arguments, ''), nullif(entry.result, ''))";

  /** Returns up to {@code limit} entries that end before the position or with the history. */
  HistorySlice page(Sql sql, int before, int limit) throws SQLException {
    Extent saved = extent(sql);
    int end = Math.min(before, saved.end());
    int first = (int) Math.max(saved.first(), (long) end - limit);
    List<HistoryRow> rows =
        sql.query(
            "SELECT *" + FROM_CHAT + " AND position >= ? AND position < ? ORDER BY position",
            EntryColumns::read,
            connectionId,
            chatId,
            first,
            end);
    return new HistorySlice(
        new History(first, rows), first == saved.first(), saved.hash(), usage(sql));
  }

  /**
   * Saves a history by writing only the rows that differ from {@code before}. If another process
   * has saved the chat since, every row is written.
   *
   * @return how many rows were written
   */
  int replace(Sql sql, History before, History after) throws SQLException {
    Extent saved = extent(sql);
    List<HistoryRow> old = saved.equals(Extent.of(before)) ? before.rows() : List.of();
    List<HistoryRow> rows = after.rows();
    int head = commonStart(old, rows);
    int tail =
        commonStart(
            old.subList(head, old.size()).reversed(), rows.subList(head, rows.size()).reversed());
    sql.update(
        "DELETE" + FROM_CHAT + " AND position >= ? AND position < ?",
        connectionId,
        chatId,
        saved.first() + head,
        saved.end() - tail);
    moveFarOff(sql, saved.first(), head, after.first());
    moveFarOff(sql, saved.end() - tail, tail, after.end() - tail);
    sql.update(
        "UPDATE entry SET position = position - ? WHERE connection_id = ? AND chat_id = ? AND position > ?",
        FAR,
        connectionId,
        chatId,
        FAR / 2);
    for (int index = head; index < rows.size() - tail; index++) {
      EntryColumns.insert(sql, this, after.first() + index, rows.get(index));
    }
    sql.update(
        "INSERT INTO entry_index (rowid, text) SELECT id, "
            + SEARCHED
            + FROM_CHAT
            + " AND position >= ? AND position < ?",
        connectionId,
        chatId,
        after.first() + head,
        after.end() - tail);
    sql.update(
        "UPDATE chat SET history_first = ?, history_hash = ?" + ONE_CHAT,
        after.first(),
        Extent.of(after).hash(),
        connectionId,
        chatId);
    return rows.size() - head - tail;
  }

  private void moveFarOff(Sql sql, int from, int count, int to) throws SQLException {
    if (from != to) {
      sql.update(
          """
          UPDATE entry SET position = position + ?
          WHERE connection_id = ? AND chat_id = ? AND position >= ? AND position < ?
          """,
          FAR + to - from,
          connectionId,
          chatId,
          from,
          from + count);
    }
  }

  private static int commonStart(List<HistoryRow> one, List<HistoryRow> other) {
    int count = 0;
    while (count < Math.min(one.size(), other.size()) && one.get(count).equals(other.get(count))) {
      count++;
    }
    return count;
  }

  int putUsage(Sql sql, Usage usage) throws SQLException {
    return sql.update(
        """
        UPDATE chat SET context_used = ?, context_size = ?, tokens = ?, cost = ?
        WHERE connection_id = ? AND id = ?
        """,
        usage.contextUsed(),
        usage.contextSize(),
        usage.tokens(),
        usage.cost(),
        connectionId,
        chatId);
  }

  private Usage usage(Sql sql) throws SQLException {
    List<Usage> found =
        sql.query(
            "SELECT context_used, context_size, tokens, cost FROM chat"
                + " WHERE connection_id = ? AND id = ?",
            row -> new Usage(row.getLong(1), row.getLong(2), row.getLong(3), row.getDouble(4)),
            connectionId,
            chatId);
    return found.isEmpty() ? Usage.UNKNOWN : found.getFirst();
  }

  /** Counting would read the whole chat. */
  private Extent extent(Sql sql) throws SQLException {
    List<Extent> found =
        sql.query(
            "SELECT history_first, ifnull((SELECT max(position) + 1"
                + FROM_CHAT
                + "), history_first), history_hash FROM chat"
                + ONE_CHAT,
            row -> new Extent(row.getInt(1), row.getInt(2), row.getLong(3)),
            connectionId,
            chatId,
            connectionId,
            chatId);
    return found.isEmpty() ? Extent.of(History.EMPTY) : found.getFirst();
  }
}
