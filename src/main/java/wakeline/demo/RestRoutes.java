package wakeline.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.YAMLException;
import wakeline.loop.Clock;

/** The REST routes. Each gives the body of a 200, or throws a {@link RefusalException}. */
final class RestRoutes {
  private static final Pattern MESSAGES = Pattern.compile("/api/sessions/([^/]+)/messages");
  private static final int ANY = 999_999_999;
  private static final int PAGE = 500;
  private static final Duration ACTIVE_WITHIN = Duration.ofMinutes(5);

  private final DemoConfigFile config;
  private final DemoChatStore chats;
  private final OpsRoutes ops;
  private final Clock clock;

  RestRoutes(DemoConfigFile config, DemoChatStore chats, OpsRoutes ops, Clock clock) {
    this.config = config;
    this.chats = chats;
    this.ops = ops;
    this.clock = clock;
  }

  JsonNode handle(HttpRequestHead request, byte[] body) {
    if (!Set.of("", "current", "default").contains(request.param("profile"))) {
      throw new RefusalException(404, "Profile '" + request.param("profile") + "' does not exist.");
    }
    return ops.handle(request)
        .orElseGet(() -> request.method().equals("GET") ? get(request) : change(request, body));
  }

  private ObjectNode change(HttpRequestHead request, byte[] body) {
    switch (request.method() + " " + request.path()) {
      case "PUT /api/config" ->
          config.merge((ObjectNode) field(body, "config", JsonNode::isObject));
      case "PUT /api/config/raw" ->
          config.replace(mapping(field(body, "yaml_text", JsonNode::isTextual).asText()));
      case "POST /api/files/upload" ->
          upload(
              field(body, "path", JsonNode::isTextual).asText(),
              field(body, "data_url", JsonNode::isTextual).asText());
      default -> throw new RefusalException(405, "Method Not Allowed");
    }
    return object("ok", true);
  }

  /** Hermes writes any file of its user's. The demo takes only its config. */
  private void upload(String path, String dataUrl) {
    if (!path.equals(config.path().toString())) {
      throw new RefusalException(403, "Path outside managed files root");
    }
    try {
      byte[] bytes = Base64.getDecoder().decode(dataUrl.substring(dataUrl.indexOf(',') + 1));
      AtomicFile.write(config.path(), new String(bytes, UTF_8));
    } catch (IllegalArgumentException e) {
      throw new RefusalException(400, "Upload payload is not valid base64");
    }
  }

  private ObjectNode get(HttpRequestHead request) {
    return switch (request.path()) {
      case "/api/health" ->
          object(
              "ok",
              true,
              "version",
              DemoJson.VERSION,
              "displayVersion",
              "Wakeline demo",
              "auth_required",
              false);
      case "/api/config" ->
          request.param("include_defaults").equals("false")
              ? config.saved().orElseGet(DemoJson::object)
              : config.effective();
      case "/api/config/raw" -> object("yaml", config.text(), "path", config.path().toString());
      // The demo reads neither a .env file nor any other file that could override its config.
      case "/api/env" -> object();
      case "/api/files/read" -> throw new RefusalException(404, "Path not found");
      case "/api/config/defaults" -> DemoConfigFile.defaults();
      case "/api/config/schema" -> DemoConfigFile.schema();
      case "/api/profiles/active" -> object("active", "default", "current", "default");
      case "/api/sessions" -> sessions(request);
      default -> messages(request);
    };
  }

  private ObjectNode sessions(HttpRequestHead request) {
    int limit = request.count("limit", 20, 100);
    int offset = request.count("offset", 0, ANY);
    int minMessages = request.count("min_messages", 0, ANY);
    List<DemoChat> all =
        new ArrayList<>(
            chats
                .newestFirst()
                .filter(chat -> !chat.hidden && chat.rows.size() >= minMessages)
                .toList());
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

  private ObjectNode messages(HttpRequestHead request) {
    Matcher route = MESSAGES.matcher(request.path());
    if (!route.matches()) {
      throw new RefusalException(404, "Not Found");
    }
    DemoChat chat =
        chats
            .byId(route.group(1))
            .orElseThrow(() -> new RefusalException(404, "Session not found"));
    int limit = Math.min(request.count("limit", PAGE, ANY), PAGE);
    int offset = request.count("offset", 0, ANY);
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
        "session_id",
        chat.id,
        "profile",
        "default",
        "messages",
        rows.stream().map(row -> row.forRest(chat.id)).toList(),
        "pagination",
        object("limit", limit, "offset", offset, "order", order, "returned", rows.size()));
  }

  private static JsonNode field(byte[] body, String name, Predicate<JsonNode> hasItsType) {
    try {
      JsonNode value = DemoJson.MAPPER.readTree(body).path(name);
      if (!hasItsType.test(value)) {
        throw new RefusalException(422, name + " is missing or of the wrong type");
      }
      return value;
    } catch (IOException e) {
      throw new RefusalException(422, "The body is not JSON");
    }
  }

  private static ObjectNode mapping(String yaml) {
    try {
      if (YamlText.parse(yaml) instanceof ObjectNode mapping) {
        return mapping;
      }
      throw new RefusalException(400, "YAML must be a mapping");
    } catch (YAMLException e) {
      throw new RefusalException(400, "Invalid YAML: " + e.getMessage());
    }
  }
}
