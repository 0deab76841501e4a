package wakeline.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import wakeline.io.UserFacingException;

/**
 * Brings a database up to date. Its version is SQLite's {@code user_version}, and the step to
 * version N is the resource {@code schema-N.sql}. A released step is never edited.
 */
final class Schema {
  static final int VERSION = 4;

  private Schema() {}

  /** Returns the file's version, or throws if it is from a later release. */
  static int readableVersion(Sql sql) throws SQLException, IOException {
    int found = sql.query("PRAGMA user_version", row -> row.getInt(1)).getFirst();
    if (found > VERSION) {
      throw new UserFacingException(
          "it was written by a newer Wakeline (format %d, and this one reads %d). Update Wakeline"
              .formatted(found, VERSION));
    }
    return found;
  }

  /** Runs inside the caller's transaction, so two processes cannot both take a step. */
  static void migrate(Connection connection, int target) throws SQLException, IOException {
    var sql = new Sql(connection);
    for (int version = readableVersion(sql) + 1; version <= target; version++) {
      runScript(connection, "schema-" + version + ".sql");
      sql.update("PRAGMA user_version = " + version);
    }
  }

  static void runScript(Connection connection, String resource) throws SQLException, IOException {
    try (InputStream script = Schema.class.getResourceAsStream(resource);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(Objects.requireNonNull(script).readAllBytes(), UTF_8));
    }
  }
}
