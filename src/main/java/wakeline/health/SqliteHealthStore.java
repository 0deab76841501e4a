package wakeline.health;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/**
 * Keeps events and periods of uptime in one table. A period's kind is {@code UP} or {@code DOWN},
 * and its text is the name of its component.
 */
public record SqliteHealthStore(Database database, String connectionId) implements HealthStore {
  private static final String IS_UPTIME = "kind IN ('UP', 'DOWN')";

  @Override
  public void load(Consumer<StoreResult<Stored>> loaded) {
    database.transact(
        sql -> {
          List<HealthEvent> events =
              sql.query(
                  "SELECT * FROM health_event WHERE connection_id = ? AND NOT " + IS_UPTIME,
                  SqliteHealthStore::event,
                  connectionId);
          List<UptimePeriod> uptime =
              sql.query(
                  "SELECT * FROM health_event WHERE connection_id = ? AND "
                      + IS_UPTIME
                      + " ORDER BY at",
                  SqliteHealthStore::period,
                  connectionId);
          return sql
              .query(
                  "SELECT * FROM health WHERE connection_id = ?",
                  row ->
                      new Stored(
                          events, uptime, time(row, "looked_at"), row.getBoolean("should_run")),
                  connectionId)
              .stream()
              .findFirst()
              .orElse(Stored.NOTHING);
        },
        loaded);
  }

  @Override
  public void record(Instant checkedAt, List<HealthEvent> changed, List<HealthEvent> dropped) {
    database.transactWithRetry(
        sql -> {
          for (HealthEvent event : dropped) {
            sql.update(
                "DELETE FROM health_event WHERE connection_id = ? AND key = ?",
                connectionId,
                event.key());
          }
          for (HealthEvent event : changed) {
            sql.update(
                "INSERT OR REPLACE INTO health_event VALUES (?, ?, ?, ?, nullif(?, 0), ?, ?, ?)",
                connectionId,
                event.key(),
                event.kind().name(),
                event.at().toEpochMilli(),
                event.until().map(Instant::toEpochMilli).orElse(0L),
                event.text(),
                event.watchdog().map(WatchdogKind::name).orElse(""),
                event.details());
          }
          return sql.update(upsert("looked_at"), connectionId, checkedAt.toEpochMilli());
        });
  }

  @Override
  public void recordUptime(List<UptimePeriod> changed, Instant keepFrom) {
    database.transactWithRetry(
        sql -> {
          for (UptimePeriod period : changed) {
            sql.update(
                "INSERT OR REPLACE INTO health_event VALUES (?, ?, ?, ?, ?, ?, '', '')",
                connectionId,
                "uptime:" + period.component().name() + ":" + period.from().toEpochMilli(),
                period.up() ? "UP" : "DOWN",
                period.from().toEpochMilli(),
                period.until().toEpochMilli(),
                period.component().name());
          }
          return sql.update(
              "DELETE FROM health_event WHERE connection_id = ? AND until < ? AND " + IS_UPTIME,
              connectionId,
              keepFrom.toEpochMilli());
        });
  }

  @Override
  public void markShouldRun(boolean shouldRun) {
    database.transactWithRetry(sql -> sql.update(upsert("should_run"), connectionId, shouldRun));
  }

  private static String upsert(String column) {
    return "INSERT INTO health (connection_id, %1$s) VALUES (?, ?) ON CONFLICT DO UPDATE SET %1$s = excluded.%1$s"
        .formatted(column);
  }

  private static HealthEvent event(ResultSet row) throws SQLException {
    return new HealthEvent(
        row.getString("key"),
        HealthEvent.Kind.valueOf(row.getString("kind")),
        Instant.ofEpochMilli(row.getLong("at")),
        time(row, "until"),
        row.getString("text"),
        Optional.of(row.getString("watchdog"))
            .filter(it -> !it.isEmpty())
            .map(WatchdogKind::valueOf),
        row.getString("details"));
  }

  private static UptimePeriod period(ResultSet row) throws SQLException {
    return new UptimePeriod(
        Component.valueOf(row.getString("text")),
        row.getString("kind").equals("UP"),
        Instant.ofEpochMilli(row.getLong("at")),
        Instant.ofEpochMilli(row.getLong("until")));
  }

  private static Optional<Instant> time(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
  }
}
