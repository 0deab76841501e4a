package wakeline.hermes.restart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import wakeline.health.restart.RestartClaims;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.io.UserFacingException;

/** Keeps the guards' claims in a Hermes home, through the routes of the dashboard's Files page. */
public final class RestRestartClaims implements RestartClaims {
  private final HermesRest rest;
  private final String folder;

  private RestRestartClaims(HermesRest rest, String folder) {
    this.rest = rest;
    this.folder = folder;
  }

  /** Returns nothing if this server does not let its home be listed. */
  public static Optional<RestartClaims> at(HermesRest rest) throws IOException {
    String config = Json.text(rest.request("GET", "/api/config/raw", null).json(), "path");
    String home = config.replaceFirst("[/\\\\][^/\\\\]*$", "");
    return !home.isEmpty() && list(rest, home).failure().isEmpty()
        ? Optional.of(new RestRestartClaims(rest, home + "/" + FOLDER))
        : Optional.empty();
  }

  @Override
  public Map<String, Duration> ages() throws IOException {
    RestResponse response = list(rest, folder);
    var ages = new HashMap<String, Duration>();
    if (response.status() != 404) {
      JsonNode entries = response.orThrow().path("entries");
      // The header is rounded down, and a claim must not seem younger than it is to its own guard.
      Instant now =
          response
              .date()
              .orElseThrow(
                  () -> new UserFacingException("The chat server did not report its time."))
              .plusSeconds(2);
      for (JsonNode entry : entries) {
        Instant touched = Instant.ofEpochSecond(entry.path("mtime").asLong());
        ages.put(Json.text(entry, "name"), Duration.between(touched, now));
      }
    }
    return ages;
  }

  @Override
  public boolean create(String name) throws IOException {
    ObjectNode upload = path(name).put("data_url", "data:;base64,").put("overwrite", false);
    RestResponse response = rest.request("POST", "/api/files/upload", upload);
    return response.status() != 409 && response.orThrow().path("ok").asBoolean();
  }

  @Override
  public void remove(String name) throws IOException {
    rest.request("DELETE", "/api/files", path(name));
  }

  private ObjectNode path(String name) {
    return Json.object().put("path", folder + "/" + name);
  }

  private static RestResponse list(HermesRest rest, String path) throws IOException {
    return rest.request("GET", "/api/files?path=" + HermesRest.encode(path), null);
  }
}
