package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import wakeline.chat.model.Entry;
import wakeline.chat.model.ListedChat;
import wakeline.io.Json;

/** Reads the history rows and the chat lists, which are the same in every dialect. */
public final class SnapshotParser {
  /** Rows of these display kinds hold the user's own words. */
  private static final Set<String> USERS_KINDS = Set.of("", "skill_invocation", "steer");

  private record ListRow(String id, String title, String preview, double startedAt) {
    ListedChat toChat() {
      String name = title.isEmpty() ? StoredPromptParser.asTitle(preview) : title;
      return new ListedChat(id, name, Instant.ofEpochMilli((long) (startedAt * 1000)));
    }
  }

  private SnapshotParser() {}

  public static List<ListedChat> listing(Stream<JsonNode> rows) {
    return rows.map(row -> Json.read(row, ListRow.class))
        .filter(row -> !row.id().isEmpty())
        .map(ListRow::toChat)
        .toList();
  }

  /** Returns why the last of these turns failed, or else the empty string. */
  public static String lastFailure(List<JsonNode> rows) {
    boolean failed = !rows.isEmpty() && kind(rows.getLast()).equals("failed_turn");
    return failed ? Json.text(rows.getLast(), "text") : "";
  }

  public static boolean endsInterrupted(List<JsonNode> rows) {
    return !rows.isEmpty() && rows.getLast().at("/display_metadata/interrupted").booleanValue();
  }

  public static boolean isPrompt(JsonNode row) {
    return Json.text(row, "role").equals("user") && isTypedByUser(row);
  }

  public static boolean isTypedByUser(JsonNode row) {
    return USERS_KINDS.contains(kind(row));
  }

  /** Reads the finished rows of a snapshot. */
  public static List<Entry> entries(List<JsonNode> rows, JsonNode snapshot) {
    List<Entry> entries = new ArrayList<>(rows.size());
    // The snapshot's to-do list is the last call's, unless a running turn has changed it since.
    boolean hasTodos = snapshot.has("todo_state") && !snapshot.path("running").booleanValue();
    int lastTodo = hasTodos ? lastIndex(rows, ToolCallParser::isTodo) : -1;
    for (int index = 0; index < rows.size(); index++) {
      JsonNode row = rows.get(index);
      if (kind(row).equals("hidden")) {
        continue;
      }
      if (!Json.text(row, "role").equals("tool")) {
        addMessage(row, entries);
      } else if (index == lastTodo) {
        entries.add(ToolCallParser.fromRow(row, snapshot.path("todo_state")));
      } else {
        entries.add(ToolCallParser.fromRow(row));
      }
    }
    return List.copyOf(entries);
  }

  /** Returns -1 if no row matches. */
  public static int lastIndex(List<JsonNode> rows, Predicate<JsonNode> test) {
    int index = rows.size() - 1;
    while (index >= 0 && !test.test(rows.get(index))) {
      index--;
    }
    return index;
  }

  private static void addMessage(JsonNode row, List<Entry> entries) {
    String reasoning = Json.text(row, "reasoning", "reasoning_content").strip();
    if (!reasoning.isEmpty()) {
      entries.add(new Entry.Reasoning(reasoning, Duration.ZERO));
    }
    String text = Json.text(row, "text").strip();
    if (text.isEmpty()) {
      return;
    }
    if (isPrompt(row)) {
      entries.add(new Entry.Prompt(StoredPromptParser.asTyped(text)));
    } else if (Json.text(row, "role").equals("assistant") && kind(row).isEmpty()) {
      entries.add(new Entry.Reply(text));
    } else {
      entries.add(new Entry.Note(text));
    }
  }

  private static String kind(JsonNode row) {
    return Json.text(row, "display_kind");
  }
}
