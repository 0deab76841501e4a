package wakeline.store;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;
import static wakeline.store.DatabaseFile.SIDE_FILES;
import static wakeline.store.DatabaseFile.sibling;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;
import org.sqlite.SQLiteConfig;
import wakeline.io.FileRetry;

/**
 * Replaces a damaged database with a new one that holds every row that can still be read. The
 * damaged file stays in place until the new one is complete, so a crash or a full disk loses
 * nothing more.
 */
final class DatabaseSalvage {
  private static final String TABLES =
      """
      SELECT name FROM pragma_table_list
      WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'
        AND name <> 'erasure_due'
      """;

  /** What the user may miss when a table has lost rows. */
  private enum Loss {
    MESSAGES("unsent messages"),
    ATTACHMENTS("attachments"),
    DRAFTS("drafts"),
    CONNECTIONS("connections"),
    SETTINGS("settings or health records"),
    HISTORY("chat history, which is fetched again from the gateway");

    private final String description;

    Loss(String description) {
      this.description = description;
    }

    static Loss of(String table) {
      return switch (table) {
        case "outbox" -> MESSAGES;
        case "enclosure" -> ATTACHMENTS;
        case "chat", "watchdog_draft" -> DRAFTS;
        case "connection" -> CONNECTIONS;
        case "entry", "listing" -> HISTORY;
        default -> SETTINGS;
      };
    }
  }

  private DatabaseSalvage() {}

  /**
   * Repairs the file, and returns a report for the user. No other process may have the file open,
   * or that process would go on sending from the replaced one.
   */
  static String replace(Path file) throws SQLException, IOException {
    Path rebuilt = sibling(file, "-rebuilt");
    Files.deleteIfExists(rebuilt);
    Set<Loss> losses = rebuild(file, PrivateFiles.create(rebuilt));
    String report = "Wakeline's database was damaged, and has been repaired. ";
    if (losses.isEmpty()) {
      report += "Nothing was lost.";
    } else {
      report +=
          "These could not all be read: %s. The damaged file is kept as %s."
              .formatted(
                  losses.stream().map(it -> it.description).collect(joining(", ")), keep(file));
    }
    for (String suffix : SIDE_FILES) {
      Files.deleteIfExists(sibling(file, suffix));
    }
    FileRetry.replace(rebuilt, file);
    return report;
  }

  private static Set<Loss> rebuild(Path file, Path rebuilt) throws SQLException, IOException {
    try (Connection damaged = new SQLiteConfig().createConnection(DatabaseFile.url(file));
        Connection target = new SQLiteConfig().createConnection(DatabaseFile.url(rebuilt))) {
      var sql = new Sql(target);
      sql.update("BEGIN");
      Set<Loss> losses = copyRows(damaged, target);
      Schema.migrate(target, Schema.VERSION);
      if (losses.contains(Loss.MESSAGES) || losses.contains(Loss.ATTACHMENTS)) {
        sql.update(
            "UPDATE outbox SET state = 'held', reason = ? WHERE state = 'waiting'",
            "The database was damaged, so an earlier message or an attachment may be missing.");
      }
      Schema.runScript(target, "salvage.sql");
      sql.update("COMMIT");
      return losses;
    }
  }

  private static Set<Loss> copyRows(Connection damaged, Connection target)
      throws SQLException, IOException {
    var source = new Sql(damaged);
    int version;
    try {
      // With this, SQLite reads a file that is shorter than its header says.
      source.update("PRAGMA writable_schema = ON");
      version = Schema.readableVersion(source);
    } catch (SQLException e) {
      DatabaseFile.rethrowUnlessDamage(e);
      return EnumSet.allOf(Loss.class);
    }
    Schema.migrate(target, version);
    var sql = new Sql(target);
    Set<Loss> losses = version == 0 ? EnumSet.allOf(Loss.class) : EnumSet.noneOf(Loss.class);
    for (String table : sql.query(TABLES, row -> row.getString(1))) {
      if (!new TableCopier(damaged, sql, table).copy()) {
        losses.add(Loss.of(table));
      }
    }
    return losses;
  }

  private static Path keep(Path file) throws IOException {
    Path kept = sibling(file, ".damaged");
    for (int n = 2; Files.exists(kept); n++) {
      kept = sibling(file, ".damaged-" + n);
    }
    for (String suffix : SIDE_FILES) {
      if (Files.exists(sibling(file, suffix))) {
        Files.copy(sibling(file, suffix), sibling(kept, suffix), COPY_ATTRIBUTES);
      }
    }
    return Files.copy(file, kept, COPY_ATTRIBUTES);
  }
}
