package wakeline.inbox;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/** One connection's rows in the {@code inbox} table. */
public record SqliteInboxStore(Database database, String connectionId) implements InboxStore {

  @Override
  public void load(Consumer<StoreResult<List<Stored>>> done) {
    database.transact(
        sql ->
            sql.query(
                "SELECT * FROM inbox WHERE connection_id = ? ORDER BY at",
                SqliteInboxStore::read,
                connectionId),
        done);
  }

  /** The connection may have been removed meanwhile, and its items are then not wanted. */
  @Override
  public void save(Stored stored) {
    InboxItem item = stored.item();
    database.transactWithRetry(
        sql ->
            sql.update(
                """
        INSERT OR REPLACE INTO inbox (connection_id, key, kind, level, chat_id, chat_title, at,
          headline, text, deadline, dismissed)
        SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ? FROM connection WHERE id = ?
        """,
                item.key(),
                item.kind().name(),
                item.summary().level().name(),
                item.chatId(),
                item.chat().map(InboxItem.ChatLink::title).orElse(""),
                item.at().toEpochMilli(),
                item.summary().headline(),
                item.summary().text(),
                item.deadline().map(Instant::toEpochMilli).orElse(0L),
                stored.dismissed(),
                connectionId));
  }

  @Override
  public void remove(String key) {
    database.transactWithRetry(
        sql ->
            sql.update("DELETE FROM inbox WHERE connection_id = ? AND key = ?", connectionId, key));
  }

  private static Stored read(ResultSet row) throws SQLException {
    var chat = new InboxItem.ChatLink(row.getString("chat_id"), row.getString("chat_title"));
    var item =
        new InboxItem(
            row.getString("key"),
            InboxItem.Kind.valueOf(row.getString("kind")),
            Instant.ofEpochMilli(row.getLong("at")),
            new InboxItem.Summary(
                InboxItem.Level.valueOf(row.getString("level")),
                row.getString("headline"),
                row.getString("text")),
            Optional.of(chat).filter(it -> !it.id().isEmpty()),
            Optional.of(row.getLong("deadline"))
                .filter(millis -> millis != 0)
                .map(Instant::ofEpochMilli),
            Optional.empty());
    return new Stored(item, row.getBoolean("dismissed"));
  }
}
