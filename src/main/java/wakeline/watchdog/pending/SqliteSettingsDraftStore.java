package wakeline.watchdog.pending;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/** Keeps the edits in Wakeline's database. */
public record SqliteSettingsDraftStore(Database database, String connection)
    implements SettingsDraftStore {

  @Override
  public void load(Consumer<StoreResult<List<Edit>>> callback) {
    database.transact(
        sql ->
            sql.query(
                "SELECT key, text, reset FROM watchdog_draft WHERE connection_id = ?",
                row ->
                    new Edit(row.getString("key"), row.getString("text"), row.getBoolean("reset")),
                connection),
        callback);
  }

  @Override
  public void store(List<Edit> edits, Consumer<StoreResult<List<Edit>>> callback) {
    database.transact(
        sql -> {
          sql.update("DELETE FROM watchdog_draft WHERE connection_id = ?", connection);
          for (Edit edit : edits) {
            sql.update(
                "INSERT INTO watchdog_draft VALUES (?, ?, ?, ?)",
                connection,
                edit.key(),
                edit.text(),
                edit.reset() ? 1 : 0);
          }
          return edits;
        },
        callback);
  }
}
