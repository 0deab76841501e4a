package wakeline.chat.sqlite;

import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import wakeline.chat.model.ListedChat;
import wakeline.store.Sql;

/** One connection's copy of the gateway's chat list. */
record ChatListTable(String connectionId) {

  List<ListedChat> load(Sql sql) throws SQLException {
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
  int replace(Sql sql, List<ListedChat> chats) throws SQLException {
    sql.update("DELETE FROM listing WHERE connection_id = ?", connectionId);
    for (ListedChat chat : chats) {
      sql.update(
          "INSERT OR IGNORE INTO listing (connection_id, stored_id, title, started_at) VALUES (?, ?, ?, ?)",
          connectionId,
          chat.storedId(),
          chat.title(),
          chat.startedAt().toEpochMilli());
    }
    return chats.size();
  }
}
