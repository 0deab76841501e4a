package wakeline.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import wakeline.io.Errors;
import wakeline.io.LockFile;
import wakeline.io.UserFacingException;

/**
 * An opened, checked and migrated database.
 *
 * @param damageReport empty unless the file was found to be damaged
 */
record DatabaseFile(
    Path path, Connection connection, ProcessRegistry processes, String damageReport) {
  /**
   * A check reads the whole file, so a launch waits for it only up to this size or after damage.
   */
  static final long MAX_ALWAYS_CHECKED_BYTES = 4 << 20;

  static final List<String> SIDE_FILES = List.of("-wal", "-shm", "-journal");

  /** The process that is ahead may be migrating or repairing a large file. */
  private static final Duration OPEN_TIMEOUT = Duration.ofMinutes(10);

  private static final String SUSPECT = "-suspect";
  private static final int BUSY_TIMEOUT_MILLIS = 10_000;
  private static final String HOW_TO_REPAIR =
      "quit Wakeline, its commands too, and start it again to repair it";

  static DatabaseFile open(Path file) throws IOException {
    // Processes open one at a time, so that none arrives while another replaces the file.
    Path gateFile = PrivateFiles.create(sibling(file, "-opening"));
    try (LockFile _ =
        LockFile.tryAcquire(gateFile, OPEN_TIMEOUT)
            .orElseThrow(
                () -> new UserFacingException("another Wakeline process is still opening it"))) {
      var processes = new ProcessRegistry(sibling(file, "-owners"));
      try {
        return openOrRepair(file, processes);
      } catch (SQLException | IOException e) {
        processes.close();
        throw e;
      }
    } catch (SQLException e) {
      throw new UserFacingException(explain(e), e);
    }
  }

  private static DatabaseFile openOrRepair(Path file, ProcessRegistry processes)
      throws SQLException, IOException {
    try {
      return new DatabaseFile(file, connect(file, true), processes, "");
    } catch (SQLException e) {
      rethrowUnlessDamage(e);
    }
    if (!processes.isAlone()) {
      PrivateFiles.create(sibling(file, SUSPECT));
      String report = "Wakeline's database is damaged; " + HOW_TO_REPAIR + ".";
      return new DatabaseFile(file, connect(file, false), processes, report);
    }
    String report = DatabaseSalvage.replace(file);
    return new DatabaseFile(file, connect(file, true), processes, report);
  }

  /** Makes the next opening check the file, whatever its size, if this failure shows damage. */
  void markIfDamaged(SQLException failure) {
    if (isDamage(failure)) {
      try {
        PrivateFiles.create(sibling(path, SUSPECT));
      } catch (IOException e) {
        LoggerFactory.getLogger(DatabaseFile.class).warn("Cannot mark the database as damaged", e);
      }
    }
  }

  /** Returns the cause of a failure, in words that fit after a colon. */
  static String explain(SQLException e) {
    if (is(e, SQLiteErrorCode.SQLITE_FULL)) {
      return "the disk is full";
    }
    if (isDamage(e)) {
      return "the database is damaged; " + HOW_TO_REPAIR;
    }
    if (is(e, SQLiteErrorCode.SQLITE_BUSY)) {
      return "another program is holding the database";
    }
    if (is(e, SQLiteErrorCode.SQLITE_READONLY) || is(e, SQLiteErrorCode.SQLITE_CANTOPEN)) {
      return "the database cannot be written; check its folder's permissions";
    }
    if (is(e, SQLiteErrorCode.SQLITE_IOERR)) {
      return "the disk reported an error, and may be full";
    }
    return Errors.message(e);
  }

  private static Connection connect(Path file, boolean checked) throws SQLException, IOException {
    // SQLite gives the files that it makes beside the database the database's own mode.
    PrivateFiles.create(file);
    for (String suffix : SIDE_FILES) {
      PrivateFiles.restrict(sibling(file, suffix));
    }
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    Connection connection = config.createConnection(url(file));
    try {
      var sql = new Sql(connection);
      // This comes first, so that a newer format is neither changed nor taken for damage.
      Schema.readableVersion(sql);
      if (checked) {
        check(file, sql);
      }
      sql.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
      // A commit must survive a power cut, because the message box is cleared after it.
      sql.update("PRAGMA synchronous = FULL");
      sql.update("PRAGMA foreign_keys = ON");
      // A withdrawn message or a cleared draft is overwritten as it is deleted.
      sql.number("PRAGMA secure_delete = ON");
      sql.update("BEGIN IMMEDIATE");
      Schema.migrate(connection, Schema.VERSION);
      sql.update("COMMIT");
      return connection;
    } catch (SQLException | IOException e) {
      connection.close();
      throw e;
    }
  }

  private static void check(Path file, Sql sql) throws SQLException, IOException {
    Path mark = sibling(file, SUSPECT);
    if (Files.size(file) <= MAX_ALWAYS_CHECKED_BYTES || Files.exists(mark)) {
      // Unlike quick_check, this finds an index whose keys do not match its table.
      if (!sql.query("PRAGMA integrity_check(1)", row -> row.getString(1)).equals(List.of("ok"))) {
        throw new SQLException("damaged", "", SQLiteErrorCode.SQLITE_CORRUPT.code);
      }
      Files.deleteIfExists(mark);
    }
  }

  static String url(Path file) {
    return "jdbc:sqlite:" + file.toUri();
  }

  static Path sibling(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  static void rethrowUnlessDamage(SQLException e) throws SQLException {
    if (!isDamage(e)) {
      throw e;
    }
  }

  private static boolean isDamage(SQLException e) {
    return is(e, SQLiteErrorCode.SQLITE_CORRUPT) || is(e, SQLiteErrorCode.SQLITE_NOTADB);
  }

  static boolean is(SQLException e, SQLiteErrorCode code) {
    return (e.getErrorCode() & 0xff) == code.code;
  }
}
