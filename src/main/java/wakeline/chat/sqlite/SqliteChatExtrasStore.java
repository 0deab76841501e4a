package wakeline.chat.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.LostCall;
import wakeline.chat.port.ChatExtrasStore;
import wakeline.store.Database;
import wakeline.store.Sql;
import wakeline.store.StoreResult;

/**
 * One connection's attachments and marks in the database.
 *
 * @param deleted told the id of each deleted chat, on the database's thread
 */
record SqliteChatExtrasStore(
    Database database,
    Executor loop,
    String connectionId,
    ProcessKind processKind,
    Consumer<String> deleted)
    implements ChatExtrasStore {

  /** A command sees none: it would detach the images that the window is about to send. */
  @Override
  public void load(Consumer<StoreResult<Map<String, ChatExtras>>> done) {
    transact(sql -> processKind == ProcessKind.WINDOW ? extrasByChat(sql) : Map.of(), done);
  }

  private Map<String, ChatExtras> extrasByChat(Sql sql) throws SQLException {
    Map<String, List<Attachment>> draftAttachments = AttachmentTable.inDrafts(sql, connectionId);
    return sql
        .query(
            """
            SELECT id, staged, unread, lost_call_live_id, lost_call_tool_id
            FROM chat WHERE connection_id = ?
            """,
            row ->
                Map.entry(
                    row.getString("id"),
                    new ChatExtras(
                        draftAttachments.getOrDefault(row.getString("id"), List.of()),
                        row.getString("staged").lines().toList(),
                        row.getBoolean("unread"),
                        lostCall(row))),
            connectionId)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static Optional<LostCall> lostCall(ResultSet row) throws SQLException {
    String liveId = row.getString("lost_call_live_id");
    return liveId.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new LostCall(liveId, Optional.ofNullable(row.getString("lost_call_tool_id"))));
  }

  @Override
  public void add(
      String chatId, Attachment file, byte[] content, Consumer<StoreResult<Attachment>> done) {
    transact(sql -> AttachmentTable.insert(sql, connectionId, chatId, file, content), done);
  }

  @Override
  public void remove(Attachment file, Consumer<StoreResult<Attachment>> done) {
    transact(sql -> AttachmentTable.deleteFromDraft(sql, file), done);
  }

  @Override
  public void content(Attachment file, Consumer<StoreResult<byte[]>> done) {
    transact(sql -> AttachmentTable.content(sql, file), done);
  }

  @Override
  public void saveStaged(
      String chatId, List<String> handles, Consumer<StoreResult<List<String>>> done) {
    transact(
        sql -> {
          sql.update(
              "UPDATE chat SET staged = ? WHERE connection_id = ? AND id = ?",
              String.join("\n", handles),
              connectionId,
              chatId);
          return handles;
        },
        done);
  }

  @Override
  public void saveLostCall(String chatId, Optional<LostCall> call) {
    Optional<String> toolId = call.flatMap(LostCall::allowedToolId);
    database.transactWithRetry(
        sql ->
            sql.update(
                """
                UPDATE chat SET lost_call_live_id = ?, lost_call_tool_id = iif(?, ?, NULL)
                WHERE connection_id = ? AND id = ?
                """,
                call.map(LostCall::liveId).orElse(""),
                toolId.isPresent(),
                toolId.orElse(""),
                connectionId,
                chatId));
  }

  @Override
  public void saveUnread(String chatId, boolean unread) {
    String statement = "UPDATE chat SET unread = ? WHERE connection_id = ? AND id = ?";
    database.transactWithRetry(sql -> sql.update(statement, unread, connectionId, chatId));
  }

  @Override
  public void deleteChat(String chatId, Consumer<StoreResult<String>> done) {
    database.transact(
        sql -> {
          String others =
              "SELECT 1 FROM outbox WHERE connection_id = ? AND chat_id = ? AND owner <> ?";
          if (!sql.query(others, _ -> true, connectionId, chatId, database.processes().self())
              .isEmpty()) {
            throw new SQLException("another Wakeline process has unsent messages in this chat");
          }
          sql.update("DELETE FROM chat WHERE connection_id = ? AND id = ?", connectionId, chatId);
          return chatId;
        },
        result -> {
          if (result instanceof StoreResult.Done) {
            deleted.accept(chatId);
          }
          loop.execute(() -> done.accept(result));
        });
  }

  private <T> void transact(Database.Work<T> work, Consumer<StoreResult<T>> done) {
    database.transact(work, result -> loop.execute(() -> done.accept(result)));
  }
}
