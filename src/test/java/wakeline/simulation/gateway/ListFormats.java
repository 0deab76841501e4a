package wakeline.simulation.gateway;

import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wakeline.simulation.InvariantViolation;

/** The rows and pages of the chat lists of {@code hermes serve}. */
final class ListFormats {
  private ListFormats() {}

  static JsonNode onSocket(List<StoredChat> chats, int limit) {
    ObjectNode result = object();
    ArrayNode rows = result.putArray("sessions");
    newestFirst(chats)
        .filter(chat -> !chat.archived)
        .limit(limit)
        .map(ListFormats::row)
        .forEach(rows::add);
    return result;
  }

  /** Later versions add the pinned chats that lie outside the page. */
  static JsonNode byRest(List<StoredChat> chats, Map<String, String> query, boolean old) {
    int limit = Integer.parseInt(query.get("limit"));
    InvariantViolation.check(limit <= 100, "asked for too long a page", query);
    List<String> excluded = List.of(query.getOrDefault("exclude_sources", "").split(",", -1));
    List<StoredChat> all =
        newestFirst(chats)
            .filter(
                chat ->
                    chat.source.equals(query.getOrDefault("source", chat.source))
                        && !excluded.contains(chat.source))
            .filter(chat -> !chat.archived || "include".equals(query.get("archived")))
            .toList();
    ObjectNode result = object().put("total", all.size());
    ArrayNode rows = result.putArray("sessions");
    Stream.concat(
            all.stream().skip(Long.parseLong(query.getOrDefault("offset", "0"))).limit(limit),
            all.stream().filter(chat -> chat.pinned && !old))
        .distinct()
        .map(
            chat ->
                row(chat)
                    .put("last_active", lastActive(chat))
                    .put("archived", chat.archived)
                    .put("pinned", chat.pinned && !old)
                    .put("_lineage_root_id", chat.ids.getFirst()))
        .forEach(rows::add);
    return result;
  }

  static Stream<StoredChat> newestFirst(List<StoredChat> chats) {
    return chats.stream().sorted(Comparator.comparingDouble(ListFormats::lastActive).reversed());
  }

  static ObjectNode row(StoredChat chat) {
    return object()
        .put("id", chat.id())
        .put("title", chat.title)
        .put("source", chat.source)
        .put("preview", chat.rows.isEmpty() ? "" : chat.rows.getFirst().text())
        .put("started_at", chat.rows.isEmpty() ? 0 : chat.rows.getFirst().time())
        .put("message_count", chat.rows.size());
  }

  private static double lastActive(StoredChat chat) {
    return chat.rows.stream().mapToDouble(StoredChat.Row::time).max().orElse(0);
  }
}
