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
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.TakesEffect;

/**
 * Tracks which of a connection's saved settings wait for a restart. Any thread may call. Each
 * change starts from the database, because a command may have saved meanwhile.
 */
public final class PendingRestartTracker {
  private final Database database;
  private final String connection;
  private final SettingsCatalogue catalogue;
  private final Publisher<List<PendingRestart>> pending = new Publisher<>(List.of());

  /** This holds the latest state of each process. Only the database's thread uses it. */
  private final Map<TakesEffect, BootState> boots = new EnumMap<>(TakesEffect.class);

  public PendingRestartTracker(Database database, String connection, SettingsCatalogue catalogue) {
    this.database = database;
    this.connection = connection;
    this.catalogue = catalogue;
  }

  /** Lists the settings that still wait before those whose process has restarted. */
  public Published<List<PendingRestart>> pending() {
    return pending;
  }

  /** Records the state of the process that reads these kinds of setting. */
  public void observe(BootState boot, List<TakesEffect> kinds) {
    change(
        table -> {
          kinds.forEach(kind -> boots.put(kind, boot));
          return table.afterObserving(boots);
        });
  }

  public void dismiss(PendingRestart group) {
    change(table -> table.without((setting, _) -> group.settings().contains(setting)));
  }

  void change(UnaryOperator<PendingSettingsTable> step) {
    database.transactWithRetry(
        sql -> {
          var before = new PendingSettingsTable(catalogue, load(sql));
          PendingSettingsTable after = step.apply(before);
          if (!Set.copyOf(after.entries()).equals(Set.copyOf(before.entries()))) {
            store(sql, after.entries());
          }
          return after.pending(boots);
        },
        pending::set);
  }

  private List<SavedSetting> load(Sql sql) throws SQLException {
    return sql.query(
        "SELECT key, was, value, at, boot, knowledge FROM saved_setting WHERE connection_id = ?",
        row ->
            new SavedSetting(
                row.getString("key"),
                row.getString("was"),
                row.getString("value"),
                Instant.ofEpochMilli(row.getLong("at")),
                row.getString("boot"),
                SavedSetting.RestartState.valueOf(row.getString("knowledge"))),
        connection);
  }

  private void store(Sql sql, List<SavedSetting> entries) throws SQLException {
    sql.update("DELETE FROM saved_setting WHERE connection_id = ?", connection);
    for (SavedSetting it : entries) {
      sql.update(
          "INSERT INTO saved_setting VALUES (?, ?, ?, ?, ?, ?, ?)",
          connection,
          it.key(),
          it.previousValue(),
          it.value(),
          it.at().toEpochMilli(),
          it.boot(),
          it.restartState().name());
    }
  }
}
