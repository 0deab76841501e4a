package wakeline.hermes.config;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.hermes.config.ConfigEnvironment.Document;
import wakeline.hermes.config.ConfigEnvironment.Variable;
import wakeline.hermes.config.ConfigStore.RawConfig;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;

/**
 * Reads and writes a home's files through the routes of Hermes's file browser. Its upload writes
 * into the existing file, so the mode, links and mounts stay. {@code /api/fs/write-text} would
 * replace the file with one that every user can read.
 */
final class ConfigFileRoutes {
  private static final Set<Integer> REFUSALS = Set.of(403, 404, 405, 413);

  private final HermesRest rest;

  /** This is set once the server, or a proxy in front of it, has refused an upload. */
  private volatile boolean uploadRefused;

  ConfigFileRoutes(HermesRest rest) {
    this.rest = rest;
  }

  /**
   * Returns nothing for a new file, which an upload would give the wrong mode, and for a config
   * that a package manager has marked as read-only for Hermes.
   */
  Optional<RawConfig> forUpload(RawConfig served) throws IOException {
    if (uploadRefused || served.path().isEmpty() || served.text().isEmpty()) {
      return Optional.empty();
    }
    String path = served.path().get();
    if (!isAbsent(read(beside(path, ".managed")))) {
      return Optional.empty();
    }
    // Hermes 0.22 withholds the file on this route, and then its line ends cannot be known.
    String exact =
        Json.text(rest.request("GET", "/api/fs/read-text" + query(path), null).json(), "text");
    boolean same = ConfigStore.asServed(exact).equals(ConfigStore.asServed(served.text()));
    return Optional.of(same ? new RawConfig(exact, served.path()) : served);
  }

  void upload(String path, String text) throws IOException {
    String data =
        "data:text/plain;base64," + Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    RestResponse response =
        rest.request(
            "POST",
            "/api/files/upload",
            Json.object().put("path", path).put("data_url", data).put("overwrite", true));
    uploadRefused = REFUSALS.contains(response.status());
    response.orThrow();
  }

  /**
   * Hermes lists the names in a .env file, and treats each value as a secret.
   *
   * @param scoped is scoped to the profile whose config.yaml is at this path
   */
  ConfigEnvironment facts(String configPath, HermesRest scoped, Set<String> names)
      throws IOException {
    var unreadable = new ArrayList<String>();
    String legacyPath = beside(configPath, "gateway.json");
    RestResponse legacy = read(legacyPath);
    if (legacy.failure().isPresent() && !isAbsent(legacy)) {
      unreadable.add(legacyPath);
    }
    String envPath = beside(configPath, ".env");
    RestResponse env = scoped.request("GET", "/api/env", null);
    if (env.failure().isPresent()) {
      unreadable.add(envPath);
    }
    Map<String, Variable> variables = new HashMap<>();
    names.stream()
        .filter(name -> env.json().path(name).path("is_set").asBoolean())
        .forEach(name -> variables.put(name, new Variable(Optional.empty(), envPath)));
    return new ConfigEnvironment(
        Optional.empty(),
        Optional.of(decodeJson(legacy.json()))
            .filter(JsonNode::isObject)
            .map(json -> new Document(legacyPath, json.toString())),
        variables,
        Optional.empty(),
        Optional.empty(),
        false,
        unreadable);
  }

  private RestResponse read(String path) throws IOException {
    return rest.request("GET", "/api/files/read" + query(path), null);
  }

  /** A server that lacks the route also answers 404, but in other words. */
  private static boolean isAbsent(RestResponse response) {
    return response.status() == HTTP_NOT_FOUND
        && Json.text(response.json(), "detail").matches("(Path|File) not found");
  }

  private static JsonNode decodeJson(JsonNode file) {
    String url = Json.text(file, "data_url");
    try {
      return Json.parse(Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1)));
    } catch (IllegalArgumentException notBase64) {
      return MissingNode.getInstance();
    }
  }

  private static String beside(String path, String name) {
    return path.replaceFirst("[^/\\\\]*$", name);
  }

  private static String query(String path) {
    return "?path=" + URLEncoder.encode(path, UTF_8);
  }
}
