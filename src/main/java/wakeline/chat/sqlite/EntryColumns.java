package wakeline.chat.sqlite;

import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.chat.model.Todo;
import wakeline.store.Sql;

/**
 * The columns that hold one entry. A search does not cover the name, so a notice's title, a gap's
 * cursor and a prompt's attachments go there.
 */
record EntryColumns(String kind, String name, String text, Duration took) {
  private static final Entry.Tool NO_TOOL = new Entry.Tool("", "", "", false);

  static void insert(Sql sql, EntryTable table, int position, HistoryRow row) throws SQLException {
    EntryColumns columns = of(row.entry());
    Entry.Tool tool = row.entry() instanceof Entry.Tool it ? it : NO_TOOL;
    sql.update(
        """
        INSERT INTO entry (connection_id, chat_id, position, row_id, at, mark, submission_id,
          kind, name, text, took, call_id, arguments, result, failed, todos)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        table.connectionId(),
        table.chatId(),
        position,
        row.id(),
        toMicros(row.at()),
        row.mark().name(),
        row.submissionId(),
        columns.kind,
        columns.name,
        columns.text,
        columns.took.toMillis(),
        tool.id(),
        tool.arguments(),
        tool.result(),
        tool.failed(),
        tool.todos().stream().map(it -> it.state() + " " + it.text()).collect(joining("\n")));
  }

  static HistoryRow read(ResultSet row) throws SQLException {
    return new HistoryRow(
        row.getLong("row_id"),
        ofMicros(row.getLong("at")),
        entry(row),
        Mark.valueOf(row.getString("mark")),
        row.getString("submission_id"));
  }

  static long toMicros(Instant time) {
    return ChronoUnit.MICROS.between(Instant.EPOCH, time);
  }

  static Instant ofMicros(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  private static EntryColumns of(Entry entry) {
    return switch (entry) {
      case Entry.Prompt(String text, List<String> handles) ->
          new EntryColumns("prompt", String.join("\n", handles), text, Duration.ZERO);
      case Entry.Reply(String text) -> new EntryColumns("reply", "", text, Duration.ZERO);
      case Entry.Note(String text) -> new EntryColumns("note", "", text, Duration.ZERO);
      case Entry.Notice(String title, String text) ->
          new EntryColumns("notice", title, text, Duration.ZERO);
      case Entry.Compaction(String summary) ->
          new EntryColumns("compaction", "", summary, Duration.ZERO);
      case Entry.Gap(String cursor) -> new EntryColumns("gap", cursor, "", Duration.ZERO);
      case Entry.Reasoning(String text, Duration took) ->
          new EntryColumns("reasoning", "", text, took);
      case Entry.Tool tool -> new EntryColumns("tool", tool.name(), tool.detail(), tool.took());
    };
  }

  private static Entry entry(ResultSet row) throws SQLException {
    String text = row.getString("text");
    return switch (row.getString("kind")) {
      case "prompt" -> new Entry.Prompt(text, row.getString("name").lines().toList());
      case "note" -> new Entry.Note(text);
      case "notice" -> new Entry.Notice(row.getString("name"), text);
      case "compaction" -> new Entry.Compaction(text);
      case "gap" -> new Entry.Gap(row.getString("name"));
      case "reasoning" -> new Entry.Reasoning(text, Duration.ofMillis(row.getLong("took")));
      case "tool" ->
          new Entry.Tool(
              row.getString("call_id"),
              row.getString("name"),
              text,
              false,
              row.getString("arguments"),
              row.getString("result"),
              row.getBoolean("failed"),
              Duration.ofMillis(row.getLong("took")),
              row.getString("todos").lines().map(EntryColumns::todo).toList());
      default -> new Entry.Reply(text);
    };
  }

  private static Todo todo(String line) {
    int space = line.indexOf(' ');
    return new Todo(line.substring(space + 1), Todo.State.valueOf(line.substring(0, space)));
  }
}
