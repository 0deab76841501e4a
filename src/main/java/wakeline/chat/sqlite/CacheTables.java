package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import wakeline.chat.Entry;
import wakeline.chat.ListedChat;
import wakeline.store.Sql;

/** One connection's copies of the gateway's chat list and histories. */
record CacheTables(String connectionId) {

  List<Entry> history(Sql sql, String chatId) throws SQLException {
    return sql.query(
        "SELECT * FROM entry WHERE connection_id = ? AND chat_id = ? ORDER BY position",
        row ->
            switch (row.getString("kind")) {
              case "prompt" -> new Entry.Prompt(row.getString("text"));
              case "tool" ->
                  new Entry.Tool("", row.getString("name"), row.getString("text"), false);
              case "note" -> new Entry.Note(row.getString("text"));
              default -> new Entry.Reply(row.getString("text"));
            },
        connectionId,
        chatId);
  }

  /** Returns how many entries were written. */
  int putHistory(Sql sql, String chatId, List<Entry> history, int unchanged) throws SQLException {
    String ours = " FROM entry WHERE connection_id = ? AND chat_id = ?";
    // An earlier save may have failed, so the caller's count is only an upper bound.
    int saved =
        sql.query("SELECT count(*)" + ours, row -> row.getInt(1), connectionId, chatId).getFirst();
    int from = Math.min(unchanged, saved);
    sql.update("DELETE" + ours + " AND position >= ?", connectionId, chatId, from);
    for (int position = from; position < history.size(); position++) {
      List<String> columns =
          switch (history.get(position)) {
            case Entry.Prompt(String text) -> List.of("prompt", "", text);
            case Entry.Reply(String text) -> List.of("reply", "", text);
            case Entry.Note(String text) -> List.of("note", "", text);
            case Entry.Reasoning thought -> List.of("reasoning", "", thought.text());
            case Entry.Tool tool -> List.of("tool", tool.name(), tool.detail());
          };
      sql.update(
          "INSERT INTO entry (connection_id, chat_id, position, kind, name, text) VALUES (?, ?, ?, ?, ?, ?)",
          connectionId,
          chatId,
          position,
          columns.get(0),
          columns.get(1),
          columns.get(2));
    }
    return history.size() - from;
  }

  List<ListedChat> listing(Sql sql) throws SQLException {
    return sql.query(
        "SELECT * FROM listing WHERE connection_id = ? ORDER BY rowid",
        row ->
            new ListedChat(
                row.getString("stored_id"),
                row.getString("title"),
                Instant.ofEpochMilli(row.getLong("started_at"))),
        connectionId);
  }

  /** Returns how many chats were written. */
  int putListing(Sql sql, List<ListedChat> listing) throws SQLException {
    sql.update("DELETE FROM listing WHERE connection_id = ?", connectionId);
    for (ListedChat chat : listing) {
      sql.update(
          "INSERT OR IGNORE INTO listing (connection_id, stored_id, title, started_at) VALUES (?, ?, ?, ?)",
          connectionId,
          chat.storedId(),
          chat.title(),
          chat.startedAt().toEpochMilli());
    }
    return listing.size();
  }
}
