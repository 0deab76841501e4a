package wakeline.connection;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.link.GatewayAddress;
import wakeline.link.LinkTiming;
import wakeline.store.Database;
import wakeline.store.Sql;

/** The connections in the database. Every call blocks, and fails with a sentence for the user. */
public final class SavedConnections {
  private final Database database;

  SavedConnections(Database database) {
    this.database = database;
  }

  /** In the order of their names. */
  public List<SavedConnection> all() throws IOException {
    return database.await(sql -> select(sql, "ORDER BY name COLLATE NOCASE"));
  }

  /** The one that the window used last. */
  public Optional<SavedConnection> lastOpened() throws IOException {
    return database.await(
        sql ->
            select(sql, "WHERE opened_at IS NOT NULL ORDER BY opened_at DESC").stream()
                .findFirst());
  }

  /** The connection with this address, saved now if there is none. */
  public SavedConnection at(GatewayAddress address) throws IOException {
    return database.await(
        sql -> {
          List<SavedConnection> known =
              select(sql, "WHERE address = ? ORDER BY rowid", address.toString());
          return known.isEmpty() ? put(sql, SavedConnection.to(address)) : known.getFirst();
        });
  }

  void saveAsOpened(SavedConnection connection, Instant now) throws IOException {
    database.await(
        sql -> {
          put(sql, connection);
          return sql.update(
              "UPDATE connection SET opened_at = ? WHERE id = ?",
              now.toEpochMilli(),
              connection.id());
        });
  }

  /** Forgets a connection with its drafts and cached chats, unless a message would be lost. */
  void remove(String id) throws IOException {
    int removed =
        database.await(
            sql ->
                sql.update(
                    "DELETE FROM connection WHERE id = ?1 AND NOT EXISTS"
                        + " (SELECT 1 FROM outbox WHERE connection_id = ?1 AND state <> 'accepted')",
                    id));
    if (removed == 0) {
      throw new IOException(
          "It still has unsent messages. Open it, and send or discard them first.");
    }
  }

  private static SavedConnection put(Sql sql, SavedConnection connection) throws SQLException {
    LinkTiming timing = connection.timing();
    sql.update(
        """
        INSERT INTO connection
          (id, name, address, heartbeat, dead_after, dial_deadline, first_backoff, longest_backoff)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
        ON CONFLICT DO UPDATE SET name = ?2, address = ?3, heartbeat = ?4, dead_after = ?5,
          dial_deadline = ?6, first_backoff = ?7, longest_backoff = ?8
        """,
        connection.id(),
        connection.name(),
        connection.address().toString(),
        timing.heartbeat().toMillis(),
        timing.deadAfter().toMillis(),
        timing.dialDeadline().toMillis(),
        timing.firstBackoff().toMillis(),
        timing.longestBackoff().toMillis());
    return connection;
  }

  private static List<SavedConnection> select(Sql sql, String clauses, Object... arguments)
      throws SQLException {
    return sql.query("SELECT * FROM connection " + clauses, SavedConnections::read, arguments);
  }

  private static SavedConnection read(ResultSet row) throws SQLException {
    return new SavedConnection(
        row.getString("id"),
        row.getString("name"),
        GatewayAddress.parse(row.getString("address")),
        LinkTiming.of(
            Duration.ofMillis(row.getLong("heartbeat")),
            Duration.ofMillis(row.getLong("dead_after")),
            Duration.ofMillis(row.getLong("dial_deadline")),
            Duration.ofMillis(row.getLong("first_backoff")),
            Duration.ofMillis(row.getLong("longest_backoff"))));
  }
}
