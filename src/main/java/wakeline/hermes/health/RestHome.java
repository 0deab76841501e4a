package wakeline.hermes.health;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.health.LogSource;
import wakeline.hermes.HermesRest;
import wakeline.hermes.Json;
import wakeline.hermes.RestAnswer;
import wakeline.hermes.health.Sight.Tick;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.home.ServingGateway;
import wakeline.link.TroubleException;

/** A home as far as its server shows it. Every call blocks. */
final class RestHome implements LogSource {

  private static final int TOO_LARGE = 413;

  /** The files of one visit, and the life of the gateway that they were read in. */
  private record Visit(String life, Map<HomeFile, Read> files) {}

  private final HermesRest rest;
  private final ServerFiles server;
  private volatile HermesRest owners;
  private volatile Visit last = new Visit("", Map.of());

  RestHome(HermesRest rest) {
    this.rest = rest;
    owners = rest;
    server = new ServerFiles(rest);
  }

  /** The gateway that serves the connection's profile, whose logs are read from then on. */
  ServingGateway gateway(Status status) throws TroubleException {
    ServingGateway gateway = server.gateway(status.json());
    owners = gateway.isShared() ? rest.forProfile(gateway.owner()) : rest;
    return gateway;
  }

  /** Falls back on what the status repeats of the files, where the server does not offer them. */
  Sight visit(Status status, String folder) throws TroubleException {
    Records records =
        files(status, folder)
            .map(Records::of)
            .filter(found -> !found.isBlank() || !found.unreadable().isEmpty())
            .orElseGet(() -> Records.of(status.json()));
    return new Sight(status.now(), records, status.presence(), Tick.NOT_ASKED);
  }

  @Override
  public List<String> names() {
    return Home.LOGS;
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    String route =
        "/api/logs?file=%s&lines=%d&search=%s".formatted(encode(name), MOST_LINES, encode(search));
    JsonNode lines = owners.ask("GET", route, null).orThrow().path("lines");
    if (!lines.isArray()) {
      throw new IOException("The server's answer holds no log.");
    }
    return lines.valueStream().map(line -> line.asText().replaceFirst("\\R\\z", "")).toList();
  }

  /** Each file costs a request, so the logs are read once in each life of a running gateway. */
  private Optional<Map<HomeFile, Read>> files(Status status, String folder)
      throws TroubleException {
    Optional<Read> state = folder.isEmpty() ? Optional.empty() : read(folder, HomeFile.STATE);
    if (state.isEmpty()) {
      return Optional.empty();
    }
    JsonNode said = Json.parse(state.get().text());
    String life =
        status.saysRunning() && Json.text(said, "gateway_state").equals("running")
            ? folder
                + said.path("pid")
                + said.path("start_time")
                + status.json().at("/memory/boot_id")
            : "";
    Visit before = last;
    Map<HomeFile, Read> files = new EnumMap<>(Map.of(HomeFile.STATE, state.get()));
    for (HomeFile file : HomeFile.values()) {
      Read kept = before.files().get(file);
      boolean holds = file.isLog() && !life.isEmpty() && life.equals(before.life());
      if (holds && kept != null && !kept.equals(Read.Failed.DENIED)) {
        files.put(file, kept);
      } else if (file != HomeFile.STATE && file != HomeFile.PID) {
        files.put(file, read(folder, file).orElse(new Read.Missing()));
      }
    }
    last = new Visit(life, files);
    return Optional.of(files);
  }

  /** Empty if the server does not offer files. */
  private Optional<Read> read(String folder, HomeFile file) throws TroubleException {
    RestAnswer answer = server.read(folder + "/" + file.path());
    String detail = Json.text(answer.json(), "detail");
    if (ServerFiles.isMissing(answer)) {
      return Optional.of(new Read.Missing());
    }
    if (detail.equals("File is not readable")) {
      return Optional.of(Read.Failed.DENIED);
    }
    if (ServerFiles.isWithheld(answer)) {
      return Optional.empty();
    }
    if (answer.status() == TOO_LARGE || answer.json().path("truncated").asBoolean()) {
      return Optional.of(Read.Failed.TOO_LONG);
    }
    return Optional.of(new Read.Text(Json.text(answer.orThrow(), "text")));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
