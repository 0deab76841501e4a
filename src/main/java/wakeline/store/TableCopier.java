package wakeline.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.sqlite.SQLiteErrorCode;

/**
 * Copies the readable rows of one table out of a damaged database, in order. A scan stops at the
 * first bad page, but a seek starts from the root, so it can reach the rows after one.
 */
final class TableCopier {
  /** Wakeline's row ids count up from 1, and never come near this. */
  private static final long ROW_ID_LIMIT = 1L << 40;

  private final Connection damaged;
  private final Sql target;
  private final String select;
  private final String insert;
  private final int columnCount;

  /** Every readable row with a lower id has been copied. */
  private long next;

  private boolean complete = true;

  /** The target must have an empty table of this name with the same columns. */
  TableCopier(Connection damaged, Sql target, String table) throws SQLException {
    this.damaged = damaged;
    this.target = target;
    List<String> columns =
        target.query("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    columnCount = columns.size();
    select = "SELECT rowid, %s FROM %s ".formatted(String.join(", ", columns), table);
    insert =
        "INSERT INTO %s VALUES (%s)"
            .formatted(table, String.join(", ", Collections.nCopies(columnCount, "?")));
  }

  /** Returns whether every row was copied. */
  boolean copy() throws SQLException {
    if (!isInSchema()) {
      return false;
    }
    long seek = 0;
    int misses = 0;
    while (seek < ROW_ID_LIMIT) {
      long before = next;
      if (copyFrom(firstReadableUpTo(seek))) {
        break;
      }
      complete = false;
      misses = next == before ? misses + 1 : 0;
      // The steps grow, so a table whose root is lost is given up after a few hundred seeks.
      seek = Math.max(seek, next) + 1 + (1L << (misses / 8));
    }
    return complete;
  }

  /** The schema's pages can be damaged too, and a table whose entry is lost cannot be queried. */
  private boolean isInSchema() {
    try (PreparedStatement _ = damaged.prepareStatement(select)) {
      return true;
    } catch (SQLException _) {
      return false;
    }
  }

  /** Scans backwards over the rows that a long step has skipped. */
  private long firstReadableUpTo(long seek) throws SQLException {
    long first = seek;
    try (PreparedStatement query =
        damaged.prepareStatement(select + "WHERE rowid BETWEEN ? AND ? ORDER BY rowid DESC")) {
      query.setLong(1, next);
      query.setLong(2, seek);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          first = rows.getLong(1);
        }
      }
    } catch (SQLException e) {
      DatabaseFile.rethrowUnlessDamage(e);
    }
    return first;
  }

  /** Returns whether the scan reached the end of the table. */
  private boolean copyFrom(long first) throws SQLException {
    try (PreparedStatement query =
        damaged.prepareStatement(select + "WHERE rowid >= ? ORDER BY rowid")) {
      query.setLong(1, first);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          copyRow(rows);
          next = Math.max(next, rows.getLong(1) + 1);
        }
      }
      return true;
    } catch (SQLException e) {
      DatabaseFile.rethrowUnlessDamage(e);
      return false;
    }
  }

  private void copyRow(ResultSet row) throws SQLException {
    var values = new Object[columnCount];
    for (int i = 0; i < columnCount; i++) {
      values[i] = row.getObject(i + 2);
    }
    try {
      target.update(insert, values);
    } catch (SQLException e) {
      // A garbled row can be readable and still break the table's constraints.
      if (!DatabaseFile.is(e, SQLiteErrorCode.SQLITE_CONSTRAINT)) {
        throw e;
      }
      complete = false;
    }
  }
}
