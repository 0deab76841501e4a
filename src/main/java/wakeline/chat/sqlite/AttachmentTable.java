package wakeline.chat.sqlite;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toUnmodifiableList;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.store.Sql;

/**
 * The attachments. A row belongs to its chat's draft until a message takes it, and is deleted with
 * that message.
 */
final class AttachmentTable {
  private static final String GONE = "an attachment is no longer on this computer";

  private AttachmentTable() {}

  static Attachment insert(
      Sql sql, String connectionId, String chatId, Attachment file, byte[] content)
      throws SQLException {
    sql.update(
        """
        INSERT INTO enclosure (id, connection_id, chat_id, name, type, handle, content)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        """,
        file.id(),
        connectionId,
        chatId,
        file.name(),
        file.type(),
        file.handle(),
        content);
    return file;
  }

  static Attachment deleteFromDraft(Sql sql, Attachment file) throws SQLException {
    sql.update("DELETE FROM enclosure WHERE id = ? AND message_id IS NULL", file.id());
    return file;
  }

  /**
   * Moves the message's files out of the draft, or fails if one is not there. A file that only the
   * gateway has gets an empty row.
   */
  static void bind(Sql sql, String connectionId, String chatId, OutboxMessage message)
      throws SQLException {
    for (Attachment file : message.attachments()) {
      if (!file.hasContent()) {
        insert(sql, connectionId, chatId, file, new byte[0]);
      }
      String take = "UPDATE enclosure SET message_id = ? WHERE id = ? AND message_id IS NULL";
      if (sql.update(take, message.id(), file.id()) == 0) {
        throw new SQLException(GONE);
      }
    }
  }

  static void saveHandles(Sql sql, OutboxMessage message) throws SQLException {
    for (Attachment file : message.attachments()) {
      // An update rewrites the whole row with its content, so an equal handle is left alone.
      sql.update(
          "UPDATE enclosure SET handle = ?1 WHERE id = ?2 AND handle <> ?1",
          file.handle(),
          file.id());
    }
  }

  static byte[] content(Sql sql, Attachment file) throws SQLException {
    return sql
        .query("SELECT content FROM enclosure WHERE id = ?", row -> row.getBytes(1), file.id())
        .stream()
        .findFirst()
        .orElseThrow(() -> new SQLException(GONE));
  }

  /** Returns the files of the drafts, by chat id. */
  static Map<String, List<Attachment>> inDrafts(Sql sql, String connectionId) throws SQLException {
    return grouped(sql, "chat_id", "message_id IS NULL", connectionId);
  }

  /** Returns the files of the messages, by message id. */
  static Map<String, List<Attachment>> inMessages(Sql sql, String connectionId)
      throws SQLException {
    return grouped(sql, "message_id", "message_id IS NOT NULL", connectionId);
  }

  private static Map<String, List<Attachment>> grouped(
      Sql sql, String key, String condition, String connectionId) throws SQLException {
    return sql
        .query(
            """
            SELECT %s, id, name, type, length(content), handle FROM enclosure
            WHERE connection_id = ? AND %s ORDER BY position
            """
                .formatted(key, condition),
            row ->
                Map.entry(
                    row.getString(1),
                    new Attachment(
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getInt(5),
                        row.getString(6))),
            connectionId)
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toUnmodifiableList())));
  }
}
