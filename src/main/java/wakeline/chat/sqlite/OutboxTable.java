package wakeline.chat.sqlite;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.OutboxMessage;
import wakeline.store.ProcessRegistry;
import wakeline.store.Sql;

/** One connection's outbox rows. A process sees and changes only the rows that it owns. */
record OutboxTable(
    String connectionId, int addressVersion, ProcessRegistry processes, ProcessKind processKind) {
  private static final String READDRESSED =
      "The connection's address has changed since you wrote this. Do you want to send it to the new address?";

  /** Takes over the rows of ended processes, and returns their ids. */
  Set<String> adopt(Sql sql) throws SQLException {
    String selectOwners =
        "SELECT DISTINCT owner FROM outbox WHERE connection_id = ? AND (scripted = ? OR ?)";
    boolean all = processKind == ProcessKind.WINDOW;
    Set<String> adopted = new HashSet<>();
    for (long owner :
        sql.query(selectOwners, row -> row.getLong(1), connectionId, processKind.code(), all)) {
      if (processes.hasEnded(owner)) {
        adopted.addAll(
            sql.query(
                "UPDATE outbox SET owner = ?, scripted = ? WHERE connection_id = ? AND owner = ? RETURNING id",
                row -> row.getString(1),
                processes.self(),
                processKind.code(),
                connectionId,
                owner));
      }
    }
    return adopted;
  }

  /** Returns those of this process's rows whose ids pass the test, by chat and in order. */
  Map<String, List<OutboxMessage>> loadOwn(Sql sql, Predicate<String> wanted) throws SQLException {
    holdReaddressed(sql);
    return load(sql, it -> wanted.test(it.id()), "AND owner = ?", connectionId, processes.self());
  }

  Map<String, List<OutboxMessage>> loadUndecided(Sql sql) throws SQLException {
    return load(sql, it -> it.state().needsUser(), "", connectionId);
  }

  private Map<String, List<OutboxMessage>> load(
      Sql sql, Predicate<OutboxMessage> wanted, String condition, Object... arguments)
      throws SQLException {
    Map<String, List<Attachment>> files = AttachmentTable.inMessages(sql, connectionId);
    return sql
        .query(
            "SELECT * FROM outbox WHERE connection_id = ? " + condition + " ORDER BY position",
            row ->
                Map.entry(
                    row.getString("chat_id"),
                    read(row).withAttachments(files.getOrDefault(row.getString("id"), List.of()))),
            arguments)
        .stream()
        .filter(row -> wanted.test(row.getValue()))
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
    AttachmentTable.bind(sql, connectionId, chatId, message);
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
