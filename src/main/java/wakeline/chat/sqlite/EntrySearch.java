package wakeline.chat.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.store.Sql;

/**
 * Searches one connection's histories. The index knows only terms of three characters or more, and
 * many Chinese words have two, so shorter terms are looked for in the rows themselves.
 */
record EntrySearch(String connectionId) {
  private static final int TRIGRAM = 3;

  List<SearchHit> find(Sql sql, SearchQuery query, int limit) throws SQLException {
    String indexed =
        query.terms().stream()
            .filter(EntrySearch::isIndexed)
            .map(term -> '"' + term.replace("\"", "\"\"") + '"')
            .collect(joining(" "));
    // The cross joins and the unary plus make SQLite scan the ids in descending order, so that it
    // can stop at the limit.
    var statement =
        new StringBuilder(
                "SELECT " + EntryTable.SEARCHED + ", chat.id, chat.title, entry.position FROM ")
            .append(
                indexed.isEmpty()
                    ? "entry"
                    : "entry_index CROSS JOIN entry ON entry.id = entry_index.rowid")
            .append(" CROSS JOIN chat ON chat.connection_id = ?1 AND chat.id = entry.chat_id")
            .append(" WHERE +entry.connection_id = ?1");
    List<Object> arguments = new ArrayList<>(List.of(connectionId));
    if (!indexed.isEmpty()) {
      statement.append(" AND entry_index MATCH ?");
      arguments.add(indexed);
    }
    for (String term : query.terms()) {
      if (!isIndexed(term)) {
        statement.append(" AND " + EntryTable.SEARCHED + " GLOB ?");
        arguments.add(inEitherCase(term));
      }
    }
    statement.append(indexed.isEmpty() ? " ORDER BY entry.id" : " ORDER BY entry_index.rowid");
    arguments.add(limit);
    return sql.query(
        statement + " DESC LIMIT ?",
        row ->
            SearchHit.in(
                row.getString(1),
                query,
                row.getString(2),
                row.getString(3),
                new SearchHit.AtPosition(row.getInt(4))),
        arguments.toArray());
  }

  int countIncomplete(Sql sql) throws SQLException {
    String count =
        """
        SELECT
          (SELECT count(DISTINCT chat_id) FROM entry WHERE connection_id = ?1 AND kind = 'gap')
          + (SELECT count(*) FROM listing WHERE connection_id = ?1 AND stored_id NOT IN (
              SELECT stored_id FROM chat WHERE connection_id = ?1 AND EXISTS (
                SELECT 1 FROM entry WHERE connection_id = ?1 AND chat_id = chat.id)))
        """;
    return sql.query(count, row -> row.getInt(1), connectionId).getFirst();
  }

  private static boolean isIndexed(String term) {
    return term.codePointCount(0, term.length()) >= TRIGRAM;
  }

  /** LIKE would ignore case in ASCII only. */
  private static String inEitherCase(String term) {
    return term.codePoints()
        .mapToObj(
            letter -> {
              String lower = Character.toString(Character.toLowerCase(letter));
              String upper = Character.toString(Character.toUpperCase(letter));
              if (!lower.equals(upper)) {
                return "[" + lower + upper + "]";
              }
              return "*?[".contains(lower) ? "[" + lower + "]" : lower;
            })
        .collect(joining("", "*", "*"));
  }
}
