package wakeline.chat.sqlite;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.store.ProcessRegistry;
import wakeline.store.Sql;

/** One connection's outbox rows. A process sees and changes only the rows that it owns. */
record OutboxTable(
    String connectionId, int addressVersion, ProcessRegistry processes, ProcessKind processKind) {
  private static final String READDRESSED =
      "The connection's address has changed since you wrote this. Should it go to the new one?";

  /** Takes over the rows of ended processes, and returns this process's rows by chat, in order. */
  Map<String, List<OutboxMessage>> adopt(Sql sql) throws SQLException {
    String selectOwners =
        "SELECT DISTINCT owner FROM outbox WHERE connection_id = ? AND (scripted = ? OR ?)";
    boolean all = processKind == ProcessKind.WINDOW;
    for (long owner :
        sql.query(selectOwners, row -> row.getLong(1), connectionId, processKind.code(), all)) {
      if (processes.hasEnded(owner)) {
        sql.update(
            "UPDATE outbox SET owner = ?, scripted = ? WHERE connection_id = ? AND owner = ?",
            processes.self(),
            processKind.code(),
            connectionId,
            owner);
      }
    }
    holdReaddressed(sql);
    Map<String, List<Attachment>> files = AttachmentTable.inMessages(sql, connectionId);
    return sql
        .query(
            "SELECT * FROM outbox WHERE connection_id = ? AND owner = ? ORDER BY position",
            row ->
                Map.entry(
                    row.getString("chat_id"),
                    read(row).withAttachments(files.getOrDefault(row.getString("id"), List.of()))),
            connectionId,
            processes.self())
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
  }

  OutboxMessage insert(Sql sql, String chatId, OutboxMessage message) throws SQLException {
    sql.update(
        """
        INSERT INTO outbox (id, connection_id, chat_id, owner, scripted, text, state, reason,
          entered_at, mark_prompts, mark_last, live_id, submission_id, address_version)
        VALUES (?, ?, ?, ?, ?, '', '', '', 0, 0, '', '', '', ?)
        """,
        message.id(),
        connectionId,
        chatId,
        processes.self(),
        processKind.code(),
        addressVersion);
    AttachmentTable.bind(sql, message);
    return update(sql, message);
  }

  OutboxMessage update(Sql sql, OutboxMessage message) throws SQLException {
    int changed =
        sql.update(
            """
            UPDATE outbox SET text = ?, state = ?, reason = ?, entered_at = ?, mark_row_id = ?,
              mark_row_at = ?, mark_prompts = ?, mark_last = ?, live_id = ?, submission_id = ?, address_version = ?
            WHERE id = ? AND owner = ?
            """,
            message.text(),
            message.state().key(),
            message.reason(),
            message.enteredAt().toEpochMilli(),
            message.position().rowId(),
            EntryColumns.toMicros(message.position().rowAt()),
            message.position().prompts(),
            message.position().lastPrompt(),
            message.liveId(),
            message.submissionId(),
            addressVersion,
            message.id(),
            processes.self());
    if (changed == 0) {
      // This failure keeps two processes from both sending the message.
      throw new SQLException("the message is no longer this process's to send");
    }
    AttachmentTable.saveHandles(sql, message);
    return message;
  }

  OutboxMessage delete(Sql sql, OutboxMessage message) throws SQLException {
    sql.update("DELETE FROM outbox WHERE id = ? AND owner = ?", message.id(), processes.self());
    return message;
  }

  /**
   * An edited address may be another gateway, so nothing written for the old one goes by itself.
   * That includes an attempt with an id, which would otherwise be repeated. The files of a message
   * that has not left are uploaded again, since the new gateway may not have them.
   */
  private void holdReaddressed(Sql sql) throws SQLException {
    sql.update(
        """
        UPDATE enclosure SET handle = '' WHERE handle <> '' AND message_id IN (
          SELECT id FROM outbox
          WHERE connection_id = ? AND owner = ? AND address_version <> ?
            AND state IN ('waiting', 'held') AND submission_id = '')
        """,
        connectionId,
        processes.self(),
        addressVersion);
    sql.update(
        """
        UPDATE outbox SET state = 'held', reason = ?
        WHERE connection_id = ? AND owner = ? AND address_version <> ?
          AND (state IN ('waiting', 'held') OR (state = 'sending' AND submission_id <> ''))
        """,
        READDRESSED,
        connectionId,
        processes.self(),
        addressVersion);
  }

  private static OutboxMessage read(ResultSet row) throws SQLException {
    return new OutboxMessage(
        row.getString("id"),
        row.getString("text"),
        OutboxMessage.State.ofKey(row.getString("state")),
        row.getString("reason"),
        Instant.ofEpochMilli(row.getLong("entered_at")),
        new HistoryPosition(
            row.getLong("mark_row_id"),
            EntryColumns.ofMicros(row.getLong("mark_row_at")),
            row.getInt("mark_prompts"),
            row.getString("mark_last")),
        row.getString("live_id"),
        row.getString("submission_id"));
  }
}
