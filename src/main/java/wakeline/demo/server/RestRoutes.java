package wakeline.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Base64;
import java.util.Set;
import java.util.function.Predicate;
import org.yaml.snakeyaml.error.YAMLException;
import wakeline.demo.chat.SessionRoutes;
import wakeline.demo.ops.DemoConfigFile;
import wakeline.demo.ops.HomeFiles;
import wakeline.demo.ops.JobRoutes;
import wakeline.demo.ops.OpsRoutes;
import wakeline.demo.ops.YamlText;
import wakeline.demo.wire.DemoJson;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;

/** Answers REST requests with the body of a 200, or throws a {@link RefusalException}. */
public record RestRoutes(
    DemoConfigFile config, SessionRoutes sessions, OpsRoutes ops, JobRoutes jobs, FileRoute files) {

  private static final String CHAT = "/api/sessions/";

  JsonNode handle(HttpRequestHead request, byte[] body) {
    if (!Set.of("", "current", "default").contains(request.param("profile"))) {
      throw new RefusalException(404, "Profile '" + request.param("profile") + "' does not exist.");
    }
    if (request.path().equals(FileRoute.PATH)) {
      return BinaryNode.valueOf(files.read(request.param("path")));
    }
    if (request.path().startsWith("/api/cron/")) {
      return jobs.handle(request, parse(body));
    }
    return ops.handle(request)
        .orElseGet(() -> request.method().equals("GET") ? get(request) : change(request, body));
  }

  private ObjectNode change(HttpRequestHead request, byte[] body) {
    if (request.method().equals("PATCH") && request.path().startsWith(CHAT)) {
      return sessions.update(request.path().substring(CHAT.length()), parse(body));
    }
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
      HomeFiles.write(config.path(), new String(bytes, UTF_8));
    } catch (IllegalArgumentException e) {
      throw new RefusalException(400, "Upload payload is not valid base64");
    }
  }

  private ObjectNode get(HttpRequestHead request) {
    return switch (request.path()) {
      case "/api/config" ->
          request.param("include_defaults").equals("false")
              ? config.saved().orElseGet(DemoJson::object)
              : config.effective();
      case "/api/config/raw" -> object("yaml", config.text(), "path", config.path().toString());
      // The demo reads neither a .env file nor any other file that could override its config.
      case "/api/env" -> object();
      case "/api/files/read" -> throw new RefusalException(404, "Path not found");
      case "/api/config/defaults" -> DemoConfigFile.defaults();

      case "/api/profiles/active" -> object("active", "default", "current", "default");
      case "/api/sessions" -> sessions.list(request);
      case "/api/sessions/search" -> sessions.search(request);
      default -> sessions.messages(request);
    };
  }

  private static JsonNode field(byte[] body, String name, Predicate<JsonNode> hasItsType) {
    JsonNode value = parse(body).path(name);
    if (!hasItsType.test(value)) {
      throw new RefusalException(422, name + " is missing or of the wrong type");
    }
    return value;
  }

  private static JsonNode parse(byte[] body) {
    try {
      return DemoJson.MAPPER.readTree(body);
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
