package wakeline.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * An opened, checked and migrated database.
 *
 * @param damageReport empty unless the file was damaged, and has been set aside for a new one
 */
record DatabaseFile(Path path, Connection connection, String damageReport) {
  /**
   * A check reads the whole file, so a launch waits for it only up to this size or after damage.
   */
  static final long ALWAYS_CHECKED_BYTES = 4 << 20;

  private static final String SUSPECT = "-suspect";
  private static final int BUSY_MILLIS = 10_000;
  private static final List<String> SIDE_FILES = List.of("-wal", "-shm", "-journal");

  static DatabaseFile open(Path file) throws IOException {
    // Processes open one at a time, so that none sets aside the file that another has just made.
    Path gateFile = PrivateFiles.create(sibling(file, "-opening"));
    try (FileChannel gate = FileChannel.open(gateFile, CREATE, WRITE)) {
      gate.lock();
      try {
        return new DatabaseFile(file, connect(file), "");
      } catch (SQLException e) {
        if (!is(e, SQLiteErrorCode.SQLITE_CORRUPT) && !is(e, SQLiteErrorCode.SQLITE_NOTADB)) {
          throw e;
        }
        Path kept = setAside(file);
        return new DatabaseFile(
            file,
            connect(file),
            "Wakeline's database was damaged, so it starts with an empty one. Drafts and unsent"
                + " messages may be recoverable from "
                + kept
                + ".");
      }
    } catch (SQLException e) {
      throw new IOException(explain(e), e);
    }
  }

  /** Has the next opening check the file, whatever its size, if this failure is damage. */
  void note(SQLException failure) {
    if (is(failure, SQLiteErrorCode.SQLITE_CORRUPT)) {
      try {
        PrivateFiles.create(sibling(path, SUSPECT));
      } catch (IOException e) {
        LoggerFactory.getLogger(DatabaseFile.class).warn("Cannot mark the database as damaged", e);
      }
    }
  }

  /** The cause of a failure, in words that fit after a colon. */
  static String explain(SQLException e) {
    if (is(e, SQLiteErrorCode.SQLITE_FULL)) {
      return "the disk is full";
    }
    if (is(e, SQLiteErrorCode.SQLITE_CORRUPT)) {
      return "the database is damaged; restart Wakeline to set it aside";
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
    return String.valueOf(e.getMessage());
  }

  private static Connection connect(Path file) throws SQLException, IOException {
    // SQLite gives the files that it makes beside the database the database's own mode.
    PrivateFiles.create(file);
    for (String suffix : SIDE_FILES) {
      PrivateFiles.restrict(sibling(file, suffix));
    }
    var config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    try {
      var sql = new Sql(connection);
      // First of all: a newer file must not be changed, nor what is new in it taken for damage.
      Schema.readableVersion(sql);
      check(file, sql);
      sql.query("PRAGMA journal_mode = WAL", row -> row.getString(1));
      // A commit must outlive a power cut: the box is cleared on its word.
      sql.update("PRAGMA synchronous = FULL");
      sql.update("PRAGMA foreign_keys = ON");
      sql.update("BEGIN IMMEDIATE");
      Schema.migrate(connection);
      sql.update("COMMIT");
      return connection;
    } catch (SQLException | IOException e) {
      connection.close();
      throw e;
    }
  }

  private static void check(Path file, Sql sql) throws SQLException, IOException {
    Path mark = sibling(file, SUSPECT);
    if (Files.size(file) <= ALWAYS_CHECKED_BYTES || Files.exists(mark)) {
      if (!sql.query("PRAGMA quick_check(1)", row -> row.getString(1)).equals(List.of("ok"))) {
        throw new SQLException("damaged", "", SQLiteErrorCode.SQLITE_CORRUPT.code);
      }
      Files.deleteIfExists(mark);
    }
  }

  private static Path setAside(Path file) throws IOException {
    Path kept = sibling(file, ".damaged");
    for (int n = 2; Files.exists(kept); n++) {
      kept = sibling(file, ".damaged-" + n);
    }
    for (String suffix : SIDE_FILES) {
      if (Files.exists(sibling(file, suffix))) {
        Files.move(sibling(file, suffix), sibling(kept, suffix));
      }
    }
    return Files.move(file, kept);
  }

  static Path sibling(Path file, String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }

  private static boolean is(SQLException e, SQLiteErrorCode code) {
    return (e.getErrorCode() & 0xff) == code.code;
  }
}
