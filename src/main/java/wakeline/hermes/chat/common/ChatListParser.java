package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import wakeline.chat.model.ListedChat;
import wakeline.io.Json;

/** Reads the chat lists, whose rows are the same in every dialect. */
public final class ChatListParser {
  private record ListRow(
      String id, String title, String preview, double startedAt, int messageCount) {
    ListedChat toChat() {
      String name = title.isEmpty() ? StoredPromptParser.asTitle(preview) : title;
      return new ListedChat(
          id, name, Instant.ofEpochMilli((long) (startedAt * 1000)), messageCount);
    }
  }

  private ChatListParser() {}

  public static List<ListedChat> listing(Stream<JsonNode> rows) {
    return rows.map(row -> Json.read(row, ListRow.class))
        .filter(row -> !row.id().isEmpty())
        .map(ListRow::toChat)
        .toList();
  }
}
