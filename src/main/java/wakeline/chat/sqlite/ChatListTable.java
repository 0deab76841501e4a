package wakeline.chat.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.store.Sql;

/** One connection's copy of the gateway's chat list. */
record ChatListTable(String connectionId) {

  List<ListedChat> load(Sql sql) throws SQLException {
    return sql.query(
        "SELECT * FROM listing WHERE connection_id = ? ORDER BY rowid",
        ChatListTable::read,
        connectionId);
  }

  /** Returns how many chats were written. */
  int save(Sql sql, List<ListedChat> changed, List<String> removed) throws SQLException {
    for (String storedId : removed) {
      sql.update(
          "DELETE FROM listing WHERE connection_id = ? AND stored_id = ?", connectionId, storedId);
    }
    for (ListedChat chat : changed) {
      sql.update(
          """
          INSERT OR REPLACE INTO listing (connection_id, stored_id, root_id, title, kind, source,
            job_id, active_at, message_count, pin, state)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
          """,
          connectionId,
          chat.storedId(),
          chat.rootId(),
          chat.title(),
          chat.origin().kind().name(),
          chat.origin().source(),
          chat.origin().jobId(),
          chat.activeAt().toEpochMilli(),
          chat.messageCount(),
          chat.pin().name(),
          chat.state().name());
    }
    return changed.size();
  }

  private static ListedChat read(ResultSet row) throws SQLException {
    return new ListedChat(
        row.getString("stored_id"),
        row.getString("root_id"),
        row.getString("title"),
        new ChatOrigin(
            ChatOrigin.Kind.valueOf(row.getString("kind")),
            row.getString("source"),
            row.getString("job_id")),
        Instant.ofEpochMilli(row.getLong("active_at")),
        row.getInt("message_count"),
        ListedChat.Pin.valueOf(row.getString("pin")),
        ListedChat.State.valueOf(row.getString("state")));
  }
}
