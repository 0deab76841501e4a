package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import wakeline.net.ConnectFailureException;
import wakeline.watchdog.ConfigStore;
import wakeline.watchdog.ConfigStore.Raw;
import wakeline.watchdog.HomeFacts;
import wakeline.watchdog.HomeFacts.Document;
import wakeline.watchdog.HomeFacts.Variable;

/**
 * The files of a home, through the routes of Hermes's file browser. Its upload writes into the
 * existing file, so the mode, links and mounts stay. {@code /api/fs/write-text} would replace the
 * file with one that every user can read.
 */
final class ConfigFileRoutes {
  private static final int NOT_FOUND = 404;
  private static final Set<Integer> REFUSALS = Set.of(403, NOT_FOUND, 405, 413);

  private final HermesRest rest;

  /** Set once the server, or a proxy in front of it, has refused an upload. */
  private volatile boolean uploadRefused;

  ConfigFileRoutes(HermesRest rest) {
    this.rest = rest;
  }

  /**
   * An upload would give a new file the wrong mode, and would get past the marker with which a
   * package manager keeps Hermes from writing its config.
   */
  Optional<Raw> forUpload(Raw served) throws ConnectFailureException {
    if (uploadRefused || served.path().isEmpty() || served.text().isEmpty()) {
      return Optional.empty();
    }
    String path = served.path().get();
    if (!isAbsent(read(beside(path, ".managed")))) {
      return Optional.empty();
    }
    // Hermes 0.22 keeps the file from this route, and then its line ends cannot be known.
    String exact =
        Json.text(rest.ask("GET", "/api/fs/read-text" + query(path), null).json(), "text");
    boolean same = ConfigStore.asServed(exact).equals(ConfigStore.asServed(served.text()));
    return Optional.of(same ? new Raw(exact, served.path()) : served);
  }

  void upload(String path, String text) throws ConnectFailureException {
    String data =
        "data:text/plain;base64," + Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    RestAnswer answer =
        rest.ask(
            "POST",
            "/api/files/upload",
            Json.object().put("path", path).put("data_url", data).put("overwrite", true));
    uploadRefused = REFUSALS.contains(answer.status());
    answer.orThrow();
  }

  /**
   * Hermes lists the names in a .env file, and treats each value as a secret.
   *
   * @param scoped to the profile whose config.yaml is at this path
   */
  HomeFacts facts(String configPath, HermesRest scoped, Set<String> names)
      throws ConnectFailureException {
    var unreadable = new ArrayList<String>();
    String legacyPath = beside(configPath, "gateway.json");
    RestAnswer legacy = read(legacyPath);
    if (legacy.refusal().isPresent() && !isAbsent(legacy)) {
      unreadable.add(legacyPath);
    }
    String envPath = beside(configPath, ".env");
    RestAnswer env = scoped.ask("GET", "/api/env", null);
    if (env.refusal().isPresent()) {
      unreadable.add(envPath);
    }
    Map<String, Variable> variables = new HashMap<>();
    names.stream()
        .filter(name -> env.json().path(name).path("is_set").asBoolean())
        .forEach(name -> variables.put(name, new Variable(Optional.empty(), envPath)));
    return new HomeFacts(
        Optional.empty(),
        Optional.of(Json.parse(decode(legacy.json())))
            .filter(JsonNode::isObject)
            .map(json -> new Document(legacyPath, json.toString())),
        variables,
        Optional.empty(),
        Optional.empty(),
        false,
        unreadable);
  }

  private RestAnswer read(String path) throws ConnectFailureException {
    return rest.ask("GET", "/api/files/read" + query(path), null);
  }

  /** A server that lacks the route also answers 404, but in other words. */
  private static boolean isAbsent(RestAnswer answer) {
    return answer.status() == NOT_FOUND
        && Json.text(answer.json(), "detail").matches("(Path|File) not found");
  }

  private static String decode(JsonNode file) {
    String url = Json.text(file, "data_url");
    try {
      byte[] bytes = Base64.getDecoder().decode(url.substring(url.indexOf(',') + 1));
      return ConfigStore.asServed(new String(bytes, UTF_8));
    } catch (IllegalArgumentException notBase64) {
      return "";
    }
  }

  private static String beside(String path, String name) {
    return path.replaceFirst("[^/\\\\]*$", name);
  }

  private static String query(String path) {
    return "?path=" + URLEncoder.encode(path, UTF_8);
  }
}
