package wakeline.chat.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.port.ChatStore.ChatExtras;
import wakeline.chat.port.ChatStore.SavedChat;
import wakeline.store.Sql;

/** One connection's rows in the {@code chat} table. */
record ChatTable(String connectionId) {
  private static final String ONE_CHAT = " WHERE connection_id = ? AND id = ?";

  /** Only the window gets the extras. A command would unstage images that it is about to send. */
  List<SavedChat> load(Sql sql, Map<String, List<OutboxMessage>> messages, ProcessKind kind)
      throws SQLException {
    Map<String, List<Attachment>> files = AttachmentTable.inDrafts(sql, connectionId);
    return sql.query(
        "SELECT * FROM chat WHERE connection_id = ? ORDER BY active_at",
        row -> {
          ChatRecord chat = record(row);
          List<Attachment> attached = files.getOrDefault(chat.id(), List.of());
          return new SavedChat(
              chat,
              row.getString("draft"),
              messages.getOrDefault(chat.id(), List.of()),
              kind == ProcessKind.WINDOW ? extras(row, attached) : ChatExtras.NONE);
        },
        connectionId);
  }

  /** Another process may know more of this chat, so an established chat never becomes a new one. */
  int put(Sql sql, ChatRecord chat) throws SQLException {
    return sql.update(
        """
        INSERT INTO chat (connection_id, id, stored_id, live_id, title, established, active_at)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET
          stored_id = iif(established AND NOT excluded.established, stored_id, excluded.stored_id),
          live_id = excluded.live_id,
          title = excluded.title,
          established = max(established, excluded.established),
          active_at = max(active_at, excluded.active_at)
        """,
        connectionId,
        chat.id(),
        chat.ids().stored(),
        chat.ids().live(),
        chat.title(),
        chat.established(),
        chat.activeAt().toEpochMilli());
  }

  /** Sets one column, and returns the value. */
  <T> T set(Sql sql, String chatId, String column, T value) throws SQLException {
    sql.update("UPDATE chat SET " + column + " = ?" + ONE_CHAT, value, connectionId, chatId);
    return value;
  }

  void takeFromDraft(Sql sql, String chatId, String sent) throws SQLException {
    String select = "SELECT draft FROM chat" + ONE_CHAT;
    String draft = sql.query(select, row -> row.getString(1), connectionId, chatId).getFirst();
    if (draft.startsWith(sent)) {
      set(sql, chatId, "draft", draft.substring(sent.length()));
    }
  }

  int setLostCall(Sql sql, String chatId, Optional<LostCall> call) throws SQLException {
    Optional<String> toolId = call.flatMap(LostCall::allowedToolId);
    return sql.update(
        "UPDATE chat SET lost_call_live_id = ?, lost_call_tool_id = iif(?, ?, NULL)" + ONE_CHAT,
        call.map(LostCall::liveId).orElse(""),
        toolId.isPresent(),
        toolId.orElse(""),
        connectionId,
        chatId);
  }

  /** Deletes the chat, unless it has messages that belong to another process than {@code self}. */
  String delete(Sql sql, String chatId, long self) throws SQLException {
    String others = "SELECT 1 FROM outbox WHERE connection_id = ? AND chat_id = ? AND owner <> ?";
    if (!sql.query(others, _ -> true, connectionId, chatId, self).isEmpty()) {
      throw new SQLException("another Wakeline process has unsent messages in this chat");
    }
    sql.update("DELETE FROM chat" + ONE_CHAT, connectionId, chatId);
    return chatId;
  }

  private static ChatRecord record(ResultSet row) throws SQLException {
    return new ChatRecord(
        row.getString("id"),
        new ChatIds(row.getString("stored_id"), row.getString("live_id")),
        row.getString("title"),
        row.getBoolean("established"),
        Instant.ofEpochMilli(row.getLong("active_at")));
  }

  private static ChatExtras extras(ResultSet row, List<Attachment> files) throws SQLException {
    Optional<String> toolId = Optional.ofNullable(row.getString("lost_call_tool_id"));
    var call = new LostCall(row.getString("lost_call_live_id"), toolId);
    return new ChatExtras(
        files,
        row.getString("staged").lines().toList(),
        row.getBoolean("unread"),
        call.liveId().isEmpty() ? Optional.empty() : Optional.of(call));
  }
}
