package wakeline.store;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs statements inside one transaction. It is valid only during the work that it was given to.
 */
public final class Sql {
  private final Connection connection;

  /** Reads the current row of the results. */
  @FunctionalInterface
  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Sql(Connection connection) {
    this.connection = connection;
  }

  /** Returns how many rows changed. */
  public int update(String statement, Object... arguments) throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, arguments);
      return prepared.executeUpdate();
    }
  }

  public <T> List<T> query(String statement, Row<T> reader, Object... arguments)
      throws SQLException {
    try (PreparedStatement prepared = connection.prepareStatement(statement)) {
      bind(prepared, arguments);
      try (ResultSet results = prepared.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (results.next()) {
          rows.add(reader.read(results));
        }
        return List.copyOf(rows);
      }
    }
  }

  /** Returns the first column of a query's first row. */
  long number(String statement) throws SQLException {
    return query(statement, row -> row.getLong(1)).getFirst();
  }

  private static void bind(PreparedStatement prepared, Object... arguments) throws SQLException {
    for (int i = 0; i < arguments.length; i++) {
      prepared.setObject(i + 1, arguments[i]);
    }
  }
}
