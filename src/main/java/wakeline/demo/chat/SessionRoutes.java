package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;
import wakeline.loop.Clock;

/** Answers the REST routes that list, search and change the stored chats. */
public record SessionRoutes(DemoChatStore chats, SessionRegistry sessions, Clock clock) {
  private static final Pattern MESSAGES = Pattern.compile("/api/sessions/([^/]+)/messages");
  private static final int NO_LIMIT = 999_999_999;
  private static final int MAX_MESSAGES = 500;
  private static final Duration ACTIVE_WITHIN = Duration.ofMinutes(5);

  public ObjectNode list(HttpRequestHead request) {
    int limit = request.count("limit", 20, 100);
    int offset = request.count("offset", 0, NO_LIMIT);
    List<DemoChat> all = new ArrayList<>(ofSources(request).toList());
    List<DemoChat> pinned = all.stream().filter(chat -> chat.pinned).toList();
    String archived = request.param("archived");
    all.removeIf(chat -> !archived.equals("include") && chat.archived != archived.equals("only"));
    if (!request.param("order").equals("recent")) {
      all.sort(Comparator.comparingDouble(chat -> -chat.startedAt));
    }
    double activeSince = DemoJson.now(clock) - ACTIVE_WITHIN.toSeconds();
    List<ObjectNode> page =
        Stream.concat(all.stream().skip(offset).limit(limit), pinned.stream())
            .distinct()
            .map(
                chat ->
                    chat.summary()
                        .put("pinned", chat.pinned)
                        .put("archived", chat.archived)
                        .put("model", DemoJson.MODEL)
                        .put("last_active", chat.lastActive())
                        .put("is_active", chat.lastActive() > activeSince)
                        .put("profile", "default"))
            .toList();
    return object("sessions", page, "total", all.size(), "limit", limit, "offset", offset);
  }

  private Stream<DemoChat> ofSources(HttpRequestHead request) {
    String source = request.param("source");
    List<String> excluded = List.of(request.param("exclude_sources").split(",", -1));
    return chats
        .newestFirst()
        .filter(
            chat ->
                (source.isEmpty() || source.equals(chat.source))
                    && !excluded.contains(chat.source));
  }

  /** Finds one message in each chat that holds every word. */
  public ObjectNode search(HttpRequestHead request) {
    List<String> words =
        List.of(
            request
                .param("q")
                .replace('"', ' ')
                .toLowerCase(Locale.ROOT)
                .strip()
                .split("\\s+", -1));
    List<ObjectNode> results =
        ofSources(request)
            .flatMap(
                chat ->
                    chat.rows.stream()
                        .filter(
                            row ->
                                words.stream()
                                    .allMatch(row.text().toLowerCase(Locale.ROOT)::contains))
                        .limit(1)
                        .map(
                            row ->
                                chat.summary()
                                    .put("session_id", chat.id)
                                    .put("session_started", chat.startedAt)
                                    .put("archived", chat.archived)
                                    .put("role", row.role())
                                    .put("snippet", row.text())))
            .limit(request.count("limit", 20, 100))
            .toList();
    return object("results", results);
  }

  public ObjectNode update(String id, JsonNode fields) {
    DemoChat chat =
        chats.byId(id).orElseThrow(() -> new RefusalException(404, "Session not found"));
    if (!fields.has("pinned") && !fields.has("archived")) {
      throw new RefusalException(400, "Nothing to update");
    }
    chat.pinned = fields.path("pinned").asBoolean(chat.pinned);
    chat.archived = fields.path("archived").asBoolean(chat.archived);
    chats.save(chat);
    sessions.listChanged();
    return object("ok", true, "title", chat.title);
  }

  public ObjectNode messages(HttpRequestHead request) {
    Matcher route = MESSAGES.matcher(request.path());
    if (!route.matches()) {
      throw new RefusalException(404, "Not Found");
    }
    DemoChat chat =
        chats
            .byId(route.group(1))
            .orElseThrow(() -> new RefusalException(404, "Session not found"));
    int limit = Math.min(request.count("limit", MAX_MESSAGES, NO_LIMIT), MAX_MESSAGES);
    int offset = request.count("offset", 0, NO_LIMIT);
    String order =
        request
            .query()
            .getOrDefault("order", request.param("limit").isEmpty() ? "latest" : "oldest");
    List<DemoChat.Row> rows =
        switch (order) {
          case "oldest" -> chat.rows.stream().skip(offset).limit(limit).toList();
          case "latest" ->
              chat.rows.reversed().stream().skip(offset).limit(limit).toList().reversed();
          default -> throw new RefusalException(400, "order must be one of: oldest, latest");
        };
    return object(
            "messages",
            rows.stream().map(row -> row.forRest(chat.id)).toList(),
            "pagination",
            object("limit", limit, "offset", offset, "order", order, "returned", rows.size()))
        .put("session_id", chat.id)
        .put("profile", "default");
  }
}
