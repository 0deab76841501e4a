package wakeline.watchdog.pending;

import java.sql.SQLException;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.Database;
import wakeline.store.Sql;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.TakesEffect;

/**
 * Which of a connection's saved settings wait for a restart. Any thread may call. Each step starts
 * from the table, since a command may have saved meanwhile.
 */
public final class Restarts {
  private final Database database;
  private final String connection;
  private final Catalogue catalogue;
  private final Publisher<List<Pending>> pending = new Publisher<>(List.of());

  /** The newest look at each process. Only the database's thread touches it. */
  private final Map<TakesEffect, Boot> boots = new EnumMap<>(TakesEffect.class);

  public Restarts(Database database, String connection, Catalogue catalogue) {
    this.database = database;
    this.connection = connection;
    this.catalogue = catalogue;
  }

  /** Those that still wait come first. */
  public Published<List<Pending>> pending() {
    return pending;
  }

  /** Takes a look at the process that reads these kinds of setting. */
  public void see(Boot boot, List<TakesEffect> kinds) {
    change(
        ledger -> {
          kinds.forEach(kind -> boots.put(kind, boot));
          return ledger.afterSeeing(boots);
        });
  }

  public void dismiss(Pending group) {
    change(ledger -> ledger.without((setting, _) -> group.settings().contains(setting)));
  }

  void change(UnaryOperator<Ledger> step) {
    database.transactWithRetry(
        sql -> {
          var before = new Ledger(catalogue, load(sql));
          Ledger after = step.apply(before);
          if (!Set.copyOf(after.entries()).equals(Set.copyOf(before.entries()))) {
            store(sql, after.entries());
          }
          return after.pending(boots);
        },
        pending::set);
  }

  private List<Saved> load(Sql sql) throws SQLException {
    return sql.query(
        "SELECT key, was, value, at, boot, knowledge FROM saved_setting WHERE connection_id = ?",
        row ->
            new Saved(
                row.getString("key"),
                row.getString("was"),
                row.getString("value"),
                Instant.ofEpochMilli(row.getLong("at")),
                row.getString("boot"),
                Saved.Knowledge.valueOf(row.getString("knowledge"))),
        connection);
  }

  private void store(Sql sql, List<Saved> entries) throws SQLException {
    sql.update("DELETE FROM saved_setting WHERE connection_id = ?", connection);
    for (Saved it : entries) {
      sql.update(
          "INSERT INTO saved_setting VALUES (?, ?, ?, ?, ?, ?, ?)",
          connection,
          it.key(),
          it.was(),
          it.value(),
          it.at().toEpochMilli(),
          it.boot(),
          it.knowledge().name());
    }
  }
}
