package wakeline.hermes.chat.common;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.ListedChat;
import wakeline.io.Json;

/** Reads the rows of the chat lists. Each dialect and route gives some of these fields. */
public final class ChatListParser {
  /** Hermes keeps the chats of these sources out of its own lists. */
  public static final String INTERNAL_SOURCES = "tool,kanban,oneshot";

  /** Every messaging platform has a source of its own, and plugins add more. */
  private static final Set<String> OWN_SOURCES =
      Set.of(
          "",
          "unknown",
          "tui",
          "cli",
          "desktop",
          "gui",
          "acp",
          "local",
          "web",
          "webui",
          "dashboard");

  private static final Pattern JOB_RUN = Pattern.compile("cron_(.+)_\\d{8}_\\d{6}");

  private record ListRow(
      String id,
      @JsonProperty("_lineage_root_id") String rootId,
      String title,
      String preview,
      String source,
      double startedAt,
      double lastActive,
      double lastActiveAt,
      int messageCount,
      boolean pinned,
      boolean archived) {}

  private ChatListParser() {}

  public static List<ListedChat> listing(Stream<JsonNode> rows) {
    return rows.map(ChatListParser::parse).filter(chat -> !chat.storedId().isEmpty()).toList();
  }

  public static ListedChat parse(JsonNode json) {
    ListRow row = Json.read(json, ListRow.class);
    String rootId = row.rootId().isEmpty() ? row.id() : row.rootId();
    double seconds = Math.max(row.startedAt(), Math.max(row.lastActive(), row.lastActiveAt()));
    return new ListedChat(
        row.id(),
        rootId,
        row.title().isEmpty() ? StoredPromptParser.asTitle(row.preview()) : row.title(),
        origin(row.source(), rootId),
        Instant.ofEpochMilli((long) (seconds * 1000)),
        row.messageCount(),
        row.pinned() ? ListedChat.Pin.GATEWAY : ListedChat.Pin.NONE,
        row.archived() ? ListedChat.State.ARCHIVED : ListedChat.State.LISTED);
  }

  public static boolean isInternal(ListedChat chat) {
    return List.of(INTERNAL_SOURCES.split(",", -1)).contains(chat.origin().source());
  }

  private static ChatOrigin origin(String source, String rootId) {
    if (source.equals("cron")) {
      Matcher run = JOB_RUN.matcher(rootId);
      return new ChatOrigin(ChatOrigin.Kind.JOB, source, run.matches() ? run.group(1) : rootId);
    }
    return new ChatOrigin(
        OWN_SOURCES.contains(source) ? ChatOrigin.Kind.OWN : ChatOrigin.Kind.BOT, source, "");
  }
}
