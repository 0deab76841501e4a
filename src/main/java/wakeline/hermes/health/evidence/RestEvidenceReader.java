package wakeline.hermes.health.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import wakeline.health.log.LogSource;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.home.ServerFiles;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.io.UserFacingException;
import wakeline.loop.BlockingExecutor;
import wakeline.net.ConnectFailureException;

/** Reads as much of a home as its server shows. Every call blocks. */
public final class RestEvidenceReader implements LogSource {

  private static final int TOO_LARGE = 413;

  /** This many connections read every file in three round trips. */
  private static final int FIRST_READ_CONNECTIONS = 6;

  private static final Duration FIRST_READ_TIMEOUT = Duration.ofMinutes(10);

  private final HermesRest rest;
  private final ServerFiles server;
  private volatile HermesRest owners;
  private volatile RestFileCache cache = RestFileCache.EMPTY;
  private volatile boolean firstRead = true;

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
      throw new UserFacingException("The chat server's answer holds no log.");
    }
    return lines.valueStream().map(line -> line.asText().replaceFirst("\\R\\z", "")).toList();
  }

  private Optional<Map<HomeFile, FileContent>> files(ServerStatus status, String folder)
      throws ConnectFailureException {
    if (folder.isEmpty()) {
      return Optional.empty();
    }
    Map<HomeFile, Optional<FileContent>> known = new ConcurrentHashMap<>();
    if (firstRead) {
      firstRead = false;
      readAll(folder, known);
    }
    if (readOnce(folder, HomeFile.STATE, known).isEmpty()) {
      return Optional.empty();
    }
    RestFileCache refreshed =
        cache.refresh(
            status,
            folder,
            file -> readOnce(folder, file, known).orElse(new FileContent.Missing()));
    cache = refreshed;
    return Optional.of(refreshed.files());
  }

  /** Reads in parallel, since someone waits for the first check. Later ones use one connection. */
  private void readAll(String folder, Map<HomeFile, Optional<FileContent>> known)
      throws ConnectFailureException {
    var unread = new ConcurrentLinkedQueue<>(EnumSet.complementOf(EnumSet.of(HomeFile.PID)));
    Callable<Boolean> readUnread =
        () -> {
          for (HomeFile file = unread.poll(); file != null; file = unread.poll()) {
            known.put(file, read(folder, file));
          }
          return true;
        };
    List<Future<Boolean>> readers =
        Stream.generate(() -> BlockingExecutor.submit("evidence", readUnread))
            .limit(FIRST_READ_CONNECTIONS)
            .toList();
    try {
      for (Future<Boolean> reader : readers) {
        BlockingExecutor.await(reader, FIRST_READ_TIMEOUT);
      }
    } catch (ConnectFailureException e) {
      throw e;
    } catch (IOException | TimeoutException e) {
      throw new ConnectFailureException("Reading the gateway's files was abandoned.");
    } finally {
      // No request is interrupted, since it may be renewing the sign-in.
      unread.clear();
    }
  }

  private Optional<FileContent> readOnce(
      String folder, HomeFile file, Map<HomeFile, Optional<FileContent>> known)
      throws ConnectFailureException {
    if (!known.containsKey(file)) {
      known.put(file, read(folder, file));
    }
    return requireNonNull(known.get(file));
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
