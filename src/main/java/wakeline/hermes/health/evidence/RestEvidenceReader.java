package wakeline.hermes.health.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.health.log.LogSource;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.io.UserFacingException;
import wakeline.net.ConnectFailureException;

/** Reads as much of a home as its server shows. Every call blocks. */
public final class RestEvidenceReader implements LogSource {

  private static final int TOO_LARGE = 413;

  /** The files of the last read, and which start of the gateway they belong to. */
  private record Cache(String bootKey, Map<HomeFile, FileContent> files) {}

  private final HermesRest rest;
  private final ServerFiles server;
  private volatile HermesRest owners;
  private volatile Cache last = new Cache("", Map.of());

  public RestEvidenceReader(HermesRest rest) {
    this.rest = rest;
    owners = rest;
    server = new ServerFiles(rest);
  }

  /** Finds the gateway that serves the connection's profile, whose logs are read from then on. */
  public ServingGateway gateway(ServerStatus status) throws ConnectFailureException {
    ServingGateway gateway = server.gateway(status.json());
    owners = gateway.isShared() ? rest.forProfile(gateway.owner()) : rest;
    return gateway;
  }

  /** Falls back on what the status repeats of the files, where the server does not offer them. */
  public HomeSnapshot snapshot(ServerStatus status, String folder) throws ConnectFailureException {
    HomeRecords records =
        files(status, folder)
            .map(HomeRecords::of)
            .filter(found -> !found.isBlank() || !found.unreadable().isEmpty())
            .orElseGet(() -> HomeRecords.of(status.json()));
    return new HomeSnapshot(status.now(), records, status.presence(), Tick.NOT_ASKED);
  }

  @Override
  public List<String> names() {
    return EvidenceReader.LOGS;
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    String route =
        "/api/logs?file=%s&lines=%d&search=%s".formatted(encode(name), MAX_LINES, encode(search));
    JsonNode lines = owners.request("GET", route, null).orThrow().path("lines");
    if (!lines.isArray()) {
      throw new UserFacingException("The server's answer holds no log.");
    }
    return lines.valueStream().map(line -> line.asText().replaceFirst("\\R\\z", "")).toList();
  }

  /** Each file costs a request, so the logs are read once for each start of a running gateway. */
  private Optional<Map<HomeFile, FileContent>> files(ServerStatus status, String folder)
      throws ConnectFailureException {
    Optional<FileContent> state =
        folder.isEmpty() ? Optional.empty() : read(folder, HomeFile.STATE);
    if (state.isEmpty()) {
      return Optional.empty();
    }
    JsonNode stateJson = state.get().json();
    String bootKey =
        status.saysRunning() && Json.text(stateJson, "gateway_state").equals("running")
            ? folder
                + stateJson.path("pid")
                + stateJson.path("start_time")
                + status.json().at("/memory/boot_id")
            : "";
    Cache before = last;
    Map<HomeFile, FileContent> files = new EnumMap<>(Map.of(HomeFile.STATE, state.get()));
    for (HomeFile file : HomeFile.values()) {
      FileContent kept = before.files().get(file);
      boolean holds = file.isLog() && !bootKey.isEmpty() && bootKey.equals(before.bootKey());
      if (holds && kept != null && !kept.equals(FileContent.Failed.DENIED)) {
        files.put(file, kept);
      } else if (file != HomeFile.STATE && file != HomeFile.PID) {
        files.put(file, read(folder, file).orElse(new FileContent.Missing()));
      }
    }
    last = new Cache(bootKey, files);
    return Optional.of(files);
  }

  /** Returns nothing if the server does not offer files. */
  private Optional<FileContent> read(String folder, HomeFile file) throws ConnectFailureException {
    RestResponse response = server.read(folder + "/" + file.path());
    String detail = Json.text(response.json(), "detail");
    if (ServerFiles.isMissing(response)) {
      return Optional.of(new FileContent.Missing());
    }
    if (detail.equals("File is not readable")) {
      return Optional.of(FileContent.Failed.DENIED);
    }
    if (ServerFiles.isWithheld(response)) {
      return Optional.empty();
    }
    if (response.status() == TOO_LARGE || response.json().path("truncated").asBoolean()) {
      return Optional.of(FileContent.Failed.TOO_LONG);
    }
    return Optional.of(new FileContent.Text(Json.text(response.orThrow(), "text")));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
