package wakeline.health.guard;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.store.Commit;
import wakeline.store.Database;

/** One connection's choice in the database. Results come on the database's thread. */
public record GuardTable(Database database, String connectionId) {

  void load(Consumer<Commit<GuardChoice>> done) {
    database.transact(
        sql -> {
          var numbers = new EnumMap<Knob, Double>(Knob.class);
          for (Knob knob : Knob.values()) {
            sql.query(
                    "SELECT value FROM guard_number WHERE connection_id = ? AND name = ?",
                    row -> knob.parse(row.getString(1)),
                    connectionId,
                    knob.key())
                .forEach(number -> numbers.put(knob, number));
          }
          return sql
              .query(
                  "SELECT * FROM guard WHERE connection_id = ?",
                  row -> choice(row, numbers),
                  connectionId)
              .stream()
              .findFirst()
              .orElse(GuardChoice.OFF);
        },
        done);
  }

  void save(GuardChoice choice, Consumer<Commit<GuardChoice>> done) {
    GuardSettings settings = choice.settings();
    database.transact(
        sql -> {
          sql.update(
              "INSERT OR REPLACE INTO guard (connection_id, enabled, restart, port, targets,"
                  + " chat_id) VALUES (?, ?, ?, ?, ?, ?)",
              connectionId,
              choice.on(),
              settings.restart(),
              settings.port().orElse(0),
              settings.targets().stream().map(Object::toString).collect(Collectors.joining("\n")),
              choice.chatId());
          sql.update("DELETE FROM guard_number WHERE connection_id = ?", connectionId);
          for (Knob knob : settings.numbers().keySet()) {
            sql.update(
                "INSERT INTO guard_number (connection_id, name, value) VALUES (?, ?, ?)",
                connectionId,
                knob.key(),
                settings.text(knob));
          }
          return choice;
        },
        done);
  }

  private static GuardChoice choice(ResultSet row, Map<Knob, Double> numbers) throws SQLException {
    int port = row.getInt("port");
    return new GuardChoice(
        row.getBoolean("enabled"),
        new GuardSettings(
            row.getBoolean("restart"),
            numbers,
            port == 0 ? OptionalInt.empty() : OptionalInt.of(port),
            ExtraTarget.parseAll(row.getString("targets").lines().toList())),
        row.getString("chat_id"));
  }
}
