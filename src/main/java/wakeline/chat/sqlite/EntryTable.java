package wakeline.chat.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistorySlice;
import wakeline.chat.model.Todo;
import wakeline.chat.model.Usage;
import wakeline.store.Sql;

/** The copy of one chat's history. Positions run from zero with no holes. */
record EntryTable(String connectionId, String chatId) {
  private static final String FROM_CHAT = " FROM entry WHERE connection_id = ? AND chat_id = ?";

  /** A search covers a row's text, and a tool call's arguments and result. */
  static final String SEARCHED =
      "concat_ws(char(10), entry.text, nullif(entry.arguments, ''), nullif(entry.result, ''))";

  /** Returns up to {@code limit} entries that end before the position or with the history. */
  HistorySlice page(Sql sql, int before, int limit) throws SQLException {
    int end = Math.min(before, size(sql));
    int first = Math.max(0, end - limit);
    List<Entry> entries =
        sql.query(
            "SELECT kind, text, took, call_id, name, arguments, result, failed, todos"
                + FROM_CHAT
                + " AND position >= ? AND position < ? ORDER BY position",
            EntryTable::entry,
            connectionId,
            chatId,
            first,
            end);
    return new HistorySlice(first, entries, usage(sql));
  }

  /**
   * Deletes what follows the unchanged entries, and writes up to {@code limit} in its place.
   *
   * @return how many entries of the history are saved afterwards
   */
  int put(Sql sql, List<Entry> history, int unchanged, int limit) throws SQLException {
    // An earlier save may have failed, so the caller's count is only an upper bound.
    int from = Math.min(unchanged, size(sql));
    int to = Math.min(history.size(), from + limit);
    sql.update("DELETE" + FROM_CHAT + " AND position >= ?", connectionId, chatId, from);
    for (int position = from; position < to; position++) {
      switch (history.get(position)) {
        case Entry.Prompt(String text) -> insert(sql, position, "prompt", text, Duration.ZERO);
        case Entry.Reply(String text) -> insert(sql, position, "reply", text, Duration.ZERO);
        case Entry.Note(String text) -> insert(sql, position, "note", text, Duration.ZERO);
        case Entry.Reasoning(String text, Duration took) ->
            insert(sql, position, "reasoning", text, took);
        case Entry.Notice notice -> insert(sql, position, "note", notice.text(), Duration.ZERO);
        case Entry.Compaction(String text) -> insert(sql, position, "note", text, Duration.ZERO);
        case Entry.Gap _ -> insert(sql, position, "note", "", Duration.ZERO);
        case Entry.Tool tool -> insert(sql, position, tool);
      }
    }
    sql.update(
        "INSERT INTO entry_index (rowid, text) SELECT id, "
            + SEARCHED
            + FROM_CHAT
            + " AND position >= ?",
        connectionId,
        chatId,
        from);
    return to;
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
  private int size(Sql sql) throws SQLException {
    return sql.query(
            "SELECT ifnull(max(position) + 1, 0)" + FROM_CHAT,
            row -> row.getInt(1),
            connectionId,
            chatId)
        .getFirst();
  }

  private void insert(Sql sql, int position, String kind, String text, Duration took)
      throws SQLException {
    sql.update(
        """
        INSERT INTO entry (connection_id, chat_id, position, kind, name, text, took)
        VALUES (?, ?, ?, ?, '', ?, ?)
        """,
        connectionId,
        chatId,
        position,
        kind,
        text,
        took.toMillis());
  }

  private void insert(Sql sql, int position, Entry.Tool tool) throws SQLException {
    sql.update(
        """
        INSERT INTO entry (connection_id, chat_id, position, kind, name, text, took,
          call_id, arguments, result, failed, todos)
        VALUES (?, ?, ?, 'tool', ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        connectionId,
        chatId,
        position,
        tool.name(),
        tool.detail(),
        tool.took().toMillis(),
        tool.id(),
        tool.arguments(),
        tool.result(),
        tool.failed(),
        tool.todos().stream().map(it -> it.state() + " " + it.text()).collect(joining("\n")));
  }

  private static Entry entry(ResultSet row) throws SQLException {
    String text = row.getString("text");
    return switch (row.getString("kind")) {
      case "prompt" -> new Entry.Prompt(text);
      case "note" -> new Entry.Note(text);
      case "reasoning" -> new Entry.Reasoning(text, Duration.ofMillis(row.getLong("took")));
      case "tool" ->
          new Entry.Tool(
              row.getString("call_id"),
              row.getString("name"),
              text,
              false,
              row.getString("arguments"),
              row.getString("result"),
              row.getBoolean("failed"),
              Duration.ofMillis(row.getLong("took")),
              row.getString("todos").lines().map(EntryTable::todo).toList());
      default -> new Entry.Reply(text);
    };
  }

  private static Todo todo(String line) {
    int space = line.indexOf(' ');
    return new Todo(line.substring(space + 1), Todo.State.valueOf(line.substring(0, space)));
  }
}
