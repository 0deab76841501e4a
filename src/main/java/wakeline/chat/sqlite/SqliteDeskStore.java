package wakeline.chat.sqlite;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.chat.DeskStore;
import wakeline.chat.Enclosure;
import wakeline.chat.LostCall;
import wakeline.store.Commit;
import wakeline.store.Database;
import wakeline.store.Sql;

/**
 * One connection's attachments and marks in the database.
 *
 * @param deleted told the id of each deleted chat, on the database's thread
 */
record SqliteDeskStore(
    Database database,
    Executor loop,
    String connectionId,
    FrontEnd frontEnd,
    Consumer<String> deleted)
    implements DeskStore {

  /** A command sees none: it would detach the images that the window is about to send. */
  @Override
  public void load(Consumer<Commit<Map<String, Desk>>> done) {
    transact(sql -> frontEnd == FrontEnd.WINDOW ? desks(sql) : Map.of(), done);
  }

  private Map<String, Desk> desks(Sql sql) throws SQLException {
    Map<String, List<Enclosure>> trays = EnclosureTable.inTrays(sql, connectionId);
    return sql
        .query(
            """
            SELECT id, staged, unread, lost_call_live_id, lost_call_tool_id
            FROM chat WHERE connection_id = ?
            """,
            row ->
                Map.entry(
                    row.getString("id"),
                    new Desk(
                        trays.getOrDefault(row.getString("id"), List.of()),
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
  public void add(String chatId, Enclosure file, byte[] content, Consumer<Commit<Enclosure>> done) {
    transact(sql -> EnclosureTable.insert(sql, connectionId, chatId, file, content), done);
  }

  @Override
  public void remove(Enclosure file, Consumer<Commit<Enclosure>> done) {
    transact(sql -> EnclosureTable.deleteFromTray(sql, file), done);
  }

  @Override
  public void content(Enclosure file, Consumer<Commit<byte[]>> done) {
    transact(sql -> EnclosureTable.content(sql, file), done);
  }

  @Override
  public void saveStaged(String chatId, List<String> handles, Consumer<Commit<List<String>>> done) {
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
  public void deleteChat(String chatId, Consumer<Commit<String>> done) {
    database.transact(
        sql -> {
          String others =
              "SELECT 1 FROM outbox WHERE connection_id = ? AND chat_id = ? AND owner <> ?";
          if (!sql.query(others, _ -> true, connectionId, chatId, database.owners().self())
              .isEmpty()) {
            throw new SQLException("another Wakeline process has unsent messages in this chat");
          }
          sql.update("DELETE FROM chat WHERE connection_id = ? AND id = ?", connectionId, chatId);
          return chatId;
        },
        commit -> {
          if (commit instanceof Commit.Done) {
            deleted.accept(chatId);
          }
          loop.execute(() -> done.accept(commit));
        });
  }

  private <T> void transact(Database.Work<T> work, Consumer<Commit<T>> done) {
    database.transact(work, commit -> loop.execute(() -> done.accept(commit)));
  }
}
