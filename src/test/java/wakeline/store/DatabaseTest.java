package wakeline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.loop.CapturedLog;

class DatabaseTest {
  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void nameTheFile() {
    file = folder.resolve("wakeline.db");
  }

  @Test
  void commitsAreDurableAndReferencesEnforced() throws IOException {
    try (Database database = Database.open(file)) {
      assertThat(database.damageReport()).isEmpty();
      assertThat(strings(database, "PRAGMA journal_mode")).containsExactly("wal");
      assertThat(strings(database, "PRAGMA synchronous")).containsExactly("2");
      assertThat(strings(database, "PRAGMA foreign_keys")).containsExactly("1");
    }
  }

  @Test
  void workThatFailsChangesNothingAndLogsNoText() throws IOException {
    try (Database database = Database.open(file);
        CapturedLog log = CapturedLog.of(Database.class)) {
      Database.Work<Integer> badValue = sql -> add(sql, "a") + Integer.parseInt("private words");
      Database.Work<Integer> outOfMemory =
          sql -> {
            add(sql, "b");
            throw new OutOfMemoryError();
          };

      assertThatThrownBy(() -> database.await(badValue)).hasMessageEndingWith("a bad value.");
      assertThatThrownBy(() -> database.await(outOfMemory)).hasMessageContaining("out of memory");

      assertThat(names(database)).isEmpty();
      assertThat(log.lines()).hasSize(2).noneMatch(line -> line.contains("private words"));
    }
  }

  @Test
  void closingFinishesWhatWasAskedAndFailsWhatComesLater() throws IOException {
    Database closed = Database.open(file);
    closed.transact(sql -> add(sql, "a"), _ -> {});
    closed.transact(sql -> add(sql, "b"), _ -> {});
    closed.close();

    assertThatThrownBy(() -> names(closed)).hasMessageEndingWith("it has been closed.");
    try (Database database = Database.open(file)) {
      assertThat(names(database)).containsExactly("a", "b");
    }
  }

  @Test
  void aNewerFormatIsRefusedUntouchedEvenIfItLooksDamaged() throws IOException, SQLException {
    try (Connection future = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = future.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE novelty (a);
          PRAGMA user_version = 999;
          PRAGMA writable_schema = ON;
          UPDATE sqlite_schema SET sql = 'CREATE TABLE novelty (a) OF A LATER SQLITE';
          """);
    }
    byte[] before = Files.readAllBytes(file);

    assertThatThrownBy(() -> Database.open(file))
        .hasMessageContaining("written by a newer Wakeline (format 999,");

    assertThat(file).hasBinaryContent(before);
    assertThat(folder.resolve("wakeline.db.damaged")).doesNotExist();
  }

  static Stream<Named<UnaryOperator<byte[]>>> damage() {
    return Stream.of(
        Named.of("header", bytes -> scribble(bytes, 0, 100)),
        Named.of("a table's page", bytes -> scribble(bytes, 4096, 8192)),
        Named.of("cut short", bytes -> Arrays.copyOf(bytes, 4096)));
  }

  @ParameterizedTest
  @MethodSource("damage")
  void aFileWithUnreadableRowsIsKeptReportedAndNeverOverwritten(UnaryOperator<byte[]> damage)
      throws IOException {
    for (String name : List.of("wakeline.db.damaged", "wakeline.db.damaged-2")) {
      try (Database database = Database.open(file)) {
        assertThat(database.damageReport()).isEmpty();
        database.await(sql -> add(sql, name));
      }
      byte[] damaged = damage.apply(Files.readAllBytes(file));
      Files.write(file, damaged);

      try (Database database = Database.open(file)) {
        assertThat(database.damageReport().orElseThrow()).endsWith(folder.resolve(name) + ".");
        assertThat(names(database)).isEmpty();
      }
      assertThat(folder.resolve(name)).hasBinaryContent(damaged);
    }
    assertThat(folder.resolve("wakeline.db.damaged")).isNotEmptyFile();
  }

  @Test
  void aLargeFileIsCheckedOnlyOnceDamageHasBeenMet() throws IOException {
    try (Database database = Database.open(file)) {
      database.await(sql -> add(sql, "x".repeat((int) DatabaseFile.MAX_ALWAYS_CHECKED_BYTES)));
    }
    Files.write(file, scribble(Files.readAllBytes(file), 4096, 8192));

    try (Database database = Database.open(file)) {
      assertThat(database.damageReport()).isEmpty();
      assertThatThrownBy(() -> names(database)).hasMessageContaining("start it again");
    }
    try (Database database = Database.open(file)) {
      assertThat(database.damageReport().orElseThrow()).contains("wakeline.db.damaged");
      assertThat(names(database)).isEmpty();
    }
    assertThat(folder.resolve("wakeline.db-suspect")).doesNotExist();
  }

  @Test
  void aFileThatIsStillInUseIsRepairedOnlyOnceItIsNot() throws IOException {
    try (Database first = Database.open(file)) {
      first.await(sql -> add(sql, "a"));
    }
    try (Database first = Database.open(file)) {
      // The third page is the index of the connections' ids.
      Files.write(file, scribble(Files.readAllBytes(file), 8192, 12288));
      try (Database second = Database.open(file)) {
        assertThat(second.damageReport().orElseThrow()).contains("quit Wakeline");
        first.await(sql -> sql.update("UPDATE connection SET name = 'b'"));
        assertThat(names(second)).containsExactly("b");
      }
    }
    try (Database alone = Database.open(file)) {
      assertThat(alone.damageReport().orElseThrow()).endsWith("Nothing was lost.");
      assertThat(names(alone)).containsExactly("b");
    }
  }

  @ParameterizedTest
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows forbids some of these names")
  @ValueSource(strings = {"my files", "a?mode=memory&b", "c#d", "100%41", "Zoë 日本"})
  void opensInAFolderWithAnOddName(String name) throws IOException {
    try {
      file = Files.createDirectory(folder.resolve(name)).resolve("wakeline.db");
    } catch (InvalidPathException e) {
      abort("This locale cannot name the folder.");
    }
    try (Database database = Database.open(file)) {
      database.await(sql -> add(sql, "a"));
    }

    assertThat(file).isNotEmptyFile();
    try (Database database = Database.open(file)) {
      assertThat(names(database)).containsExactly("a");
    }
  }

  @Test
  void aPlaceThatCannotHoldADatabaseIsExplained() throws IOException {
    assertThatThrownBy(() -> Database.open(folder.resolve("missing/wakeline.db")))
        .hasMessageEndingWith("its folder does not exist.");
    Files.createDirectory(file);
    assertThatThrownBy(() -> Database.open(file)).hasMessageContaining("cannot be written");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs POSIX permissions")
  void noFileIsReadableByOthersEvenInASharedFolder() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    assertOpensPrivately();

    // As a restore from a backup leaves it.
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    assertOpensPrivately();
  }

  private void assertOpensPrivately() throws IOException {
    try (Database _ = Database.open(file);
        Stream<Path> files = Files.list(folder)) {
      assertThat(files)
          .contains(file, folder.resolve("wakeline.db-wal"))
          .extracting(each -> PosixFilePermissions.toString(Files.getPosixFilePermissions(each)))
          .containsOnly("rw-------");
    }
  }

  private static byte[] scribble(byte[] bytes, int from, int to) {
    Arrays.fill(bytes, from, to, (byte) 'x');
    return bytes;
  }

  private static int add(Sql sql, String name) throws SQLException {
    return sql.update(
        "INSERT INTO connection VALUES (?1, ?1, '', '', '', '', '', '', 0, 0, 0, 0, 0, NULL, '', '', 0, 0)",
        name);
  }

  private static List<String> names(Database database) throws IOException {
    return strings(database, "SELECT name FROM connection ORDER BY rowid");
  }

  private static List<String> strings(Database database, String query) throws IOException {
    return database.await(sql -> sql.query(query, row -> row.getString(1)));
  }
}
