package wakeline.demo.chat;

import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;
import wakeline.loop.Clock;

/** Answers the REST routes that list the stored chats and their messages. */
public record SessionRoutes(DemoChatStore chats, Clock clock) {
  private static final Pattern MESSAGES = Pattern.compile("/api/sessions/([^/]+)/messages");
  private static final int NO_LIMIT = 999_999_999;
  private static final int MAX_MESSAGES = 500;
  private static final Duration ACTIVE_WITHIN = Duration.ofMinutes(5);

  public ObjectNode list(HttpRequestHead request) {
    int limit = request.count("limit", 20, 100);
    int offset = request.count("offset", 0, NO_LIMIT);
    List<DemoChat> all = new ArrayList<>(chats.newestFirst().toList());
    if (!request.param("order").equals("recent")) {
      all.sort(Comparator.comparingDouble(chat -> -chat.startedAt));
    }
    double activeSince = DemoJson.now(clock) - ACTIVE_WITHIN.toSeconds();
    List<ObjectNode> page =
        all.stream()
            .skip(offset)
            .limit(limit)
            .map(
                chat ->
                    chat.summary()
                        .put("model", DemoJson.MODEL)
                        .put("last_active", chat.lastActive())
                        .put("is_active", chat.lastActive() > activeSince)
                        .put("profile", "default"))
            .toList();
    return object("sessions", page, "total", all.size(), "limit", limit, "offset", offset);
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
