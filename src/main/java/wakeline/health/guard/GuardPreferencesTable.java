package wakeline.health.guard;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/** Stores one connection's guard preferences. The callbacks run on the database's thread. */
public record GuardPreferencesTable(Database database, String connectionId) {

  void load(Consumer<StoreResult<GuardPreferences>> done) {
    database.transact(
        sql -> {
          var numbers = new EnumMap<GuardParameter, Double>(GuardParameter.class);
          for (GuardParameter parameter : GuardParameter.values()) {
            sql.query(
                    "SELECT value FROM guard_number WHERE connection_id = ? AND name = ?",
                    row -> parameter.parse(row.getString(1)),
                    connectionId,
                    parameter.key())
                .forEach(number -> numbers.put(parameter, number));
          }
          return sql
              .query(
                  "SELECT * FROM guard WHERE connection_id = ?",
                  row -> preferences(row, numbers),
                  connectionId)
              .stream()
              .findFirst()
              .orElse(GuardPreferences.OFF);
        },
        done);
  }

  void save(GuardPreferences preferences, Consumer<StoreResult<GuardPreferences>> done) {
    GuardSettings settings = preferences.settings();
    database.transact(
        sql -> {
          sql.update(
              "INSERT OR REPLACE INTO guard (connection_id, enabled, restart, port, targets,"
                  + " chat_id) VALUES (?, ?, ?, ?, ?, ?)",
              connectionId,
              preferences.on(),
              settings.restart(),
              settings.port().orElse(0),
              settings.targets().stream().map(Object::toString).collect(Collectors.joining("\n")),
              preferences.chatId());
          sql.update("DELETE FROM guard_number WHERE connection_id = ?", connectionId);
          for (GuardParameter parameter : settings.overrides().keySet()) {
            sql.update(
                "INSERT INTO guard_number (connection_id, name, value) VALUES (?, ?, ?)",
                connectionId,
                parameter.key(),
                settings.text(parameter));
          }
          return preferences;
        },
        done);
  }

  private static GuardPreferences preferences(ResultSet row, Map<GuardParameter, Double> numbers)
      throws SQLException {
    int port = row.getInt("port");
    return new GuardPreferences(
        row.getBoolean("enabled"),
        new GuardSettings(
            row.getBoolean("restart"),
            numbers,
            port == 0 ? OptionalInt.empty() : OptionalInt.of(port),
            ExtraTarget.parseAll(row.getString("targets").lines().toList())),
        row.getString("chat_id"));
  }
}
