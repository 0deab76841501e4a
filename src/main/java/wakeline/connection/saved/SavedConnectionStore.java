package wakeline.connection.saved;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import wakeline.gateway.Endpoint;
import wakeline.gateway.GatewayProduct;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecuritySettings;
import wakeline.io.UserFacingException;
import wakeline.link.LinkTiming;
import wakeline.net.GatewayAddress;
import wakeline.net.tls.TlsTrust;
import wakeline.store.Database;
import wakeline.store.Sql;

/** The connections in the database. Every call blocks. */
public final class SavedConnectionStore {
  private static final String UNSENT =
      "SELECT 1 FROM outbox WHERE connection_id = ?1 AND state <> 'accepted'";

  private final Database database;

  public SavedConnectionStore(Database database) {
    this.database = database;
  }

  /** Returns the connections in the order of their names. */
  public List<SavedConnection> all() throws IOException {
    return database.await(sql -> select(sql, "ORDER BY name COLLATE NOCASE"));
  }

  /** Ignores case. It never returns the demo, which runs only inside the window. */
  public Optional<SavedConnection> findByName(String name) throws IOException {
    return all().stream()
        .filter(it -> !it.isDemo() && it.name().equalsIgnoreCase(name.strip()))
        .findFirst();
  }

  /** Returns the connection that has just this URL, and saves a new one if there is none. */
  public SavedConnection findOrCreate(GatewayAddress address, GatewayProduct product)
      throws IOException {
    return database.await(
        sql -> {
          List<SavedConnection> known =
              select(
                  sql,
                  "WHERE ways = ? AND profile = '' AND product = ? ORDER BY rowid",
                  address.toString(),
                  product.id());
          if (!known.isEmpty()) {
            return known.getFirst();
          }
          SavedConnection fresh = SavedConnection.to(new Endpoint.Direct(address), product);
          String name = fresh.name();
          for (int n = 2; !select(sql, "WHERE name = ? COLLATE NOCASE", name).isEmpty(); n++) {
            name = fresh.name() + " (" + n + ")";
          }
          SavedConnection saved = put(sql, fresh.named(name));
          // The window has no secret for it.
          sql.update("UPDATE connection SET paused = 1 WHERE id = ?", saved.id());
          return saved;
        });
  }

  public Optional<SavedConnection> findById(String id) throws IOException {
    return database.await(sql -> select(sql, "WHERE id = ?", id).stream().findFirst());
  }

  /** Returns the connection that the window used last. */
  public Optional<SavedConnection> lastOpened() throws IOException {
    return database.await(
        sql ->
            select(sql, "WHERE opened_at IS NOT NULL ORDER BY opened_at DESC").stream()
                .findFirst());
  }

  /** Returns the ids of the connections that the window leaves alone. */
  public Set<String> pausedIds() throws IOException {
    return database.await(
        sql ->
            Set.copyOf(
                sql.query("SELECT id FROM connection WHERE paused", row -> row.getString(1))));
  }

  public void setPaused(String id, boolean paused) throws IOException {
    database.await(sql -> sql.update("UPDATE connection SET paused = ? WHERE id = ?", paused, id));
  }

  /** Records which connection the window shows. */
  public void markOpened(String id, Instant now) throws IOException {
    database.await(
        sql ->
            sql.update("UPDATE connection SET opened_at = ? WHERE id = ?", now.toEpochMilli(), id));
  }

  /** Saves the connection as the one that the window shows, and ends any pause. */
  public void saveAsOpened(SavedConnection connection, Instant now) throws IOException {
    database.await(
        sql -> {
          put(sql, connection);
          return sql.update(
              "UPDATE connection SET opened_at = ?, paused = 0 WHERE id = ?",
              now.toEpochMilli(),
              connection.id());
        });
  }

  /** Fails if removing the connection would lose a message. */
  public void checkRemovable(String id) throws IOException {
    if (!database.await(sql -> sql.query(UNSENT, _ -> true, id)).isEmpty()) {
      throw new UserFacingException(
          "It still has unsent messages. Open it, and send or discard them first.");
    }
  }

  /** Forgets a connection with its drafts and cached chats, unless a message would be lost. */
  public void remove(String id) throws IOException {
    String delete = "DELETE FROM connection WHERE id = ?1 AND NOT EXISTS (" + UNSENT + ")";
    if (database.await(sql -> sql.update(delete, id)) == 0) {
      checkRemovable(id);
    }
  }

  private static SavedConnection put(Sql sql, SavedConnection connection) throws SQLException {
    SecuritySettings security = connection.security();
    LinkTiming timing = connection.timing();
    sql.update(
        """
        INSERT INTO connection (id, name, ways, profile, sign_in, ca_file, pin, networks,
          heartbeat, dead_after, dial_deadline, first_backoff, longest_backoff, product,
          plain_http, address_version)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16)
        ON CONFLICT DO UPDATE SET name = ?2, ways = ?3, sign_in = ?5, ca_file = ?6, pin = ?7,
          networks = ?8, heartbeat = ?9, dead_after = ?10, dial_deadline = ?11,
          first_backoff = ?12, longest_backoff = ?13, plain_http = ?15, address_version = ?16
        """,
        connection.id(),
        connection.name(),
        Endpoint.lines(connection.endpoints()),
        connection.profile(),
        security.signIn().name(),
        security.trust().caFile().map(Path::toString).orElse(""),
        security.trust().pinnedSha256().orElse(""),
        security.networks().stream()
            .map(it -> it.host() + " " + it.identity())
            .sorted()
            .collect(joining("\n")),
        timing.heartbeat().toMillis(),
        timing.deadAfter().toMillis(),
        timing.dialDeadline().toMillis(),
        timing.firstBackoff().toMillis(),
        timing.maxBackoff().toMillis(),
        connection.product().id(),
        security.plainHttp().stream().sorted().collect(joining("\n")),
        connection.addressVersion());
    return connection;
  }

  private static List<SavedConnection> select(Sql sql, String clauses, Object... arguments)
      throws SQLException {
    return sql.query("SELECT * FROM connection " + clauses, SavedConnectionStore::read, arguments);
  }

  private static SavedConnection read(ResultSet row) throws SQLException {
    String productId = row.getString("product");
    return new SavedConnection(
        row.getString("id"),
        row.getString("name"),
        Endpoint.parseAll(row.getString("ways")),
        row.getString("profile"),
        new SecuritySettings(
            SecuritySettings.SignIn.valueOf(row.getString("sign_in")),
            new TlsTrust(
                unlessEmpty(row.getString("ca_file")).map(Path::of),
                unlessEmpty(row.getString("pin"))),
            row.getString("networks")
                .lines()
                .map(line -> line.split(" ", 2))
                .map(parts -> new SecuritySettings.KnownNetwork(parts[0], parts[1]))
                .collect(toUnmodifiableSet()),
            row.getString("plain_http").lines().collect(toUnmodifiableSet())),
        LinkTiming.of(
            Duration.ofMillis(row.getLong("heartbeat")),
            Duration.ofMillis(row.getLong("dead_after")),
            Duration.ofMillis(row.getLong("dial_deadline")),
            Duration.ofMillis(row.getLong("first_backoff")),
            Duration.ofMillis(row.getLong("longest_backoff"))),
        Products.find(it -> it.id().equals(productId)).orElseThrow(),
        row.getInt("address_version"));
  }

  private static Optional<String> unlessEmpty(String text) {
    return Optional.of(text).filter(it -> !it.isEmpty());
  }
}
