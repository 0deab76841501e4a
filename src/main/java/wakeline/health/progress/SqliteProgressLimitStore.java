package wakeline.health.progress;

import java.time.Duration;
import java.util.function.Consumer;
import wakeline.store.Database;
import wakeline.store.StoreResult;

public record SqliteProgressLimitStore(Database database, String connectionId)
    implements ProgressLimitStore {

  @Override
  public void load(Consumer<ProgressLimits> found) {
    database.transactWithRetry(
        sql ->
            sql.query(
                "SELECT hold_after, stop_after FROM progress_limit WHERE connection_id = ?",
                row ->
                    new ProgressLimits(
                        Duration.ofMillis(row.getLong(1)), Duration.ofMillis(row.getLong(2))),
                connectionId),
        rows -> rows.forEach(found));
  }

  @Override
  public void save(ProgressLimits limits, Consumer<StoreResult<ProgressLimits>> done) {
    database.transact(
        sql -> {
          sql.update(
              "INSERT OR REPLACE INTO progress_limit VALUES (?, ?, ?)",
              connectionId,
              limits.holdAfter().toMillis(),
              limits.stopAfter().toMillis());
          return limits;
        },
        done);
  }
}
