package wakeline.hermes.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.hermes.home.ProfileFolders.DEFAULT;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.hermes.config.RestConfigStore;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/** Reads and writes files through a Hermes server, as far as it allows. Every call blocks. */
public final class ServerFiles {
  private static final Pattern PROFILE = Pattern.compile("(.+)[/\\\\]profiles[/\\\\]([^/\\\\]+)/?");
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;

  private final HermesRest rest;
  private volatile String askedFolder = "";

  public ServerFiles(HermesRest rest) {
    this.rest = rest;
  }

  /**
   * Returns the gateway that serves the connection's profile. Its folder is empty if the server
   * does not report its home.
   *
   * @param status the server's status for that profile
   */
  public ServingGateway gateway(JsonNode status) throws ConnectFailureException {
    String folder = folder(status);
    Matcher profile = PROFILE.matcher(folder);
    boolean named = profile.matches();
    String root = named ? profile.group(1) : folder;
    String selected = named ? profile.group(2) : DEFAULT;
    var folders = new ProfileFolders(root, selected, "", List.of());
    List<String> names = status.path("profiles").valueStream().map(JsonNode::asText).toList();
    if (folder.isEmpty() || names.size() < 2) {
      return ServingGateway.among(folders);
    }
    var records = new ArrayList<GatewayRecord>();
    for (String name : names) {
      String home = folders.folder(name);
      Optional<String> state = text(home + "/" + GatewayRecord.STATE);
      if (state.isPresent()) {
        String heartbeat = text(home + "/" + GatewayRecord.HEARTBEAT).orElse("");
        records.add(GatewayRecord.parse(name, state.get(), heartbeat));
      }
    }
    var found =
        new ProfileFolders(
            root, selected, text(root + "/" + ProfileFolders.ACTIVE).orElse(""), records);
    return records.isEmpty() && servesEveryProfile(status)
        ? new ServingGateway(root, DEFAULT, selected, true, found.active())
        : ServingGateway.among(found);
  }

  /** Returns whether this is a Hermes in which one gateway serves every profile. */
  public static boolean servesEveryProfile(JsonNode status) {
    return status.has("gateway_shared_with");
  }

  public RestResponse read(String path) throws ConnectFailureException {
    return rest.request("GET", "/api/fs/read-text?path=" + URLEncoder.encode(path, UTF_8), null);
  }

  /** Returns nothing if the file is missing or withheld. Any other refusal is thrown. */
  public Optional<String> text(String path) throws ConnectFailureException {
    RestResponse response = read(path);
    return isWithheld(response)
        ? Optional.empty()
        : Optional.of(Json.text(response.orThrow(), "text"));
  }

  /** Creates or replaces a file of Wakeline's own. */
  public void write(String path, String text) throws ConnectFailureException {
    JsonNode body = Json.object().put("path", path).put("content", text);
    rest.request("POST", "/api/fs/write-text", body).orThrow();
  }

  public static boolean isMissing(RestResponse response) {
    return Json.text(response.json(), "detail").equals("File not found");
  }

  public static boolean isWithheld(RestResponse response) {
    return response.status() == FORBIDDEN || response.status() == NOT_FOUND;
  }

  private String folder(JsonNode status) throws ConnectFailureException {
    String reported = Json.text(status, "hermes_home");
    if (reported.isEmpty() && askedFolder.isEmpty()) {
      // A gated server leaves it out of its public status.
      RestResponse config = rest.request("GET", "/api/config/raw", null);
      JsonNode json =
          isWithheld(config) || RestConfigStore.hasNoFile(config)
              ? config.json()
              : config.orThrow();
      askedFolder = Json.text(json, "path").replaceFirst("[/\\\\][^/\\\\]*$", "");
    }
    return reported.isEmpty() ? askedFolder : reported;
  }
}
