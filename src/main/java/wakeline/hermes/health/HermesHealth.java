package wakeline.hermes.health;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.log.LogSource;
import wakeline.hermes.health.evidence.EvidenceReader;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.RestEvidenceReader;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.home.ServingGateway;
import wakeline.hermes.home.ServingHome;
import wakeline.hermes.rest.HermesRest;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.Errors;
import wakeline.loop.Clock;

/** Reads a Hermes gateway's health and logs, from its files if possible and otherwise by REST. */
public final class HermesHealth implements HealthSource, LogSource {

  private static final Duration RECHECK_DELAY = Duration.ofSeconds(1);

  /** This is longer than a request waits for its first byte. */
  private static final Duration TIMEOUT = Duration.ofSeconds(40);

  private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(2);
  private static final String FIX_SSH =
      "“wakeline doctor”, or Test connection in the window, shows where the connection to the gateway's machine fails.";

  /**
   * A gateway's REST API.
   *
   * @param usable whether to ask it now, which must never be what starts a server
   * @param here this computer, if the server's address is a loopback one
   */
  public record Server(HermesRest rest, BooleanSupplier usable, Optional<LocalHost> here) {}

  private record HomeRead(
      GatewayHome home, ServingGateway gateway, EvidenceReader reader, HomeSnapshot snapshot) {}

  private final Optional<GatewayHome.Finder> finder;
  private final Optional<Server> server;
  private final Optional<RestEvidenceReader> byRest;
  private final Clock clock;
  private final EvidenceCollector collector;
  private volatile Optional<GatewayHome> recognised = Optional.empty();
  private volatile Optional<ProcessInfo> confirmed = Optional.empty();

  /** At least one of the finder and the server must be present. */
  public HermesHealth(Optional<GatewayHome.Finder> finder, Optional<Server> server, Clock clock) {
    this.finder = finder;
    this.server = server;
    this.clock = clock;
    byRest = server.map(it -> new RestEvidenceReader(it.rest()));
    collector = new EvidenceCollector(clock);
  }

  public static HermesHealth of(GatewayHome home, Clock clock) {
    return new HermesHealth(Optional.of(() -> home), Optional.empty(), clock);
  }

  /**
   * The evidence is not read in one instant, and an orderly exit in the middle of it looks like a
   * crash or a conflict. So a new crash or conflict counts only if a second check confirms it.
   */
  @Override
  public HealthReport check() {
    HealthReport report = checkOnce();
    Optional<ProcessInfo> suspect = suspect(report);
    if (suspect.isEmpty() || suspect.equals(confirmed)) {
      confirmed = suspect;
      return report;
    }
    try {
      Thread.sleep(RECHECK_DELAY);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    HealthReport again = checkOnce();
    confirmed = suspect(again);
    return again;
  }

  private static Optional<ProcessInfo> suspect(HealthReport report) {
    return Optional.of(report.process())
        .filter(_ -> report.level() == HealthLevel.CRASHED || !report.conflicts().isEmpty());
  }

  @Override
  public List<String> names() {
    return EvidenceReader.LOGS;
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    Optional<GatewayHome> home = home();
    return (home.isPresent()
            ? EvidenceReader.of(ServingHome.find(home.get()).home(), clock)
            : byRest.orElseThrow())
        .tail(name, search);
  }

  /** The files come first, because they can be read even if the server is the frozen gateway. */
  private HealthReport checkOnce() {
    try {
      Optional<GatewayHome> home = home();
      if (home.isEmpty()) {
        StatusResponse response = askServer(true, TIMEOUT);
        return response.applyTo(
            response.status().map(this::byRest).orElse(response.blind(clock.wall())));
      }
      HomeRead read = read(home.get());
      StatusResponse response =
          askServer(false, read.snapshot().tick() == Tick.SILENT ? SHORT_TIMEOUT : TIMEOUT);
      // Another server may have taken the port of one whose home was recognised.
      boolean moved =
          finder.isEmpty()
              && response.status().filter(it -> !it.mayLiveIn(home.get().directory())).isPresent();
      return response.applyTo(
          moved ? byRest(response.status().orElseThrow()) : classify(read, response.status()));
    } catch (IOException unreadable) {
      StatusResponse response = askServer(false, TIMEOUT);
      boolean reached = unreadable instanceof EvidenceReader.FolderException;
      HealthReport blind = blind(unreadable, reached ? GatewayClassifier.FIX_ACCESS : FIX_SSH);
      return response.applyTo(response.status().map(this::byRest).orElse(blind));
    }
  }

  private StatusResponse askServer(boolean onlySource, Duration timeout) {
    if (server.isEmpty()) {
      return StatusResponse.NOT_ASKED;
    }
    return onlySource || server.get().usable().getAsBoolean()
        ? StatusResponse.fetch(server.get().rest(), clock, timeout)
        : StatusResponse.LINK_DOWN;
  }

  private HomeRead read(GatewayHome selected) throws IOException {
    ServingHome found = ServingHome.find(selected);
    EvidenceReader reader = EvidenceReader.of(found.home(), clock);
    return new HomeRead(found.home(), found.gateway(), reader, reader.snapshot());
  }

  private HealthReport classify(HomeRead read, Optional<ServerStatus> status) {
    ServingGateway gateway = read.gateway();
    // The status is about the connection's profile, which a shared gateway may not serve.
    Optional<ServerStatus> ready =
        status.filter(it -> it.notReady().isEmpty() && (!gateway.isShared() || it.saysRunning()));
    return classify(
        collector.collect(
            read.snapshot(), ready, Optional.of(read.home()), gateway.command(), read.reader()),
        gateway);
  }

  /** If the gateway is another profile's, the report says so, and whether it serves this one. */
  private static HealthReport classify(HermesHealthInputs inputs, ServingGateway gateway) {
    HealthReport report = new GatewayClassifier(inputs).report();
    if (!gateway.isShared()) {
      return report;
    }
    String whose =
        "This is the gateway service of the profile “%s”, in %s."
            .formatted(gateway.owner(), gateway.folder());
    report = report.with(report.gateway().withEvidence(List.of(new Evidence("profile", whose))));
    if (gateway.served() || report.gateway().level() != HealthLevel.RUNNING) {
      return report;
    }
    String summary =
        "The gateway service does not serve the profile “%s”, so none of its jobs or bots runs."
            .formatted(gateway.profile());
    String advice =
        "A gateway service takes on a new profile when it restarts, unless the profile is parked or standalone. "
            + inputs.advice().restart();
    var scheduler = new ComponentStatus(Component.SCHEDULER, HealthLevel.STOPPED, summary);
    return report.and(List.of(scheduler.withAdvice(advice)));
  }

  private HealthReport byRest(ServerStatus status) {
    if (status.notReady().isPresent()) {
      return notReady(status);
    }
    try {
      RestEvidenceReader reader = byRest.orElseThrow();
      ServingGateway gateway = reader.gateway(status);
      ServerStatus owners =
          gateway.isShared()
              ? ServerStatus.fetch(server.orElseThrow().rest().forProfile(gateway.owner()), clock)
              : status;
      HomeSnapshot snapshot = reader.snapshot(owners, gateway.folder());
      recognised =
          server
              .flatMap(Server::here)
              .filter(it -> isSame(new GatewayHome(it, gateway.folder()), snapshot))
              .map(it -> new GatewayHome(it, gateway.profileFolder()));
      Optional<GatewayHome> here = recognised;
      return here.isPresent()
          ? classify(read(here.get()), Optional.of(owners))
          : classify(
              collector.collect(snapshot, Optional.of(owners), here, gateway.command(), reader),
              gateway);
    } catch (IOException e) {
      return blind(e, StatusResponse.FIX_LINK);
    }
  }

  /**
   * Returns whether a loopback server's home is on this computer, and not behind a tunnel. Its
   * files can then still be read when the server is down.
   */
  private boolean isSame(GatewayHome home, HomeSnapshot fromServer) {
    try {
      Optional<Heartbeat> heartbeat = fromServer.records().heartbeat();
      return !fromServer.records().found().isEmpty()
          && heartbeat.isPresent()
          && heartbeat.equals(EvidenceReader.of(home, clock).snapshot().records().heartbeat());
    } catch (IOException notHere) {
      return false;
    }
  }

  private static HealthReport notReady(ServerStatus status) {
    boolean starting = status.notReady().equals(Optional.of("starting"));
    HealthLevel level = starting ? HealthLevel.STARTING : HealthLevel.DEGRADED;
    String summary =
        starting ? "The gateway service is starting." : "The gateway service is shutting down.";
    var statuses = List.of(new ComponentStatus(Component.GATEWAY_LOOP, level, summary));
    return new HealthReport(status.now(), statuses, List.of(), ProcessInfo.UNKNOWN, List.of());
  }

  private HealthReport blind(IOException cause, String advice) {
    return HealthReport.blind(clock.wall(), Errors.message(cause), advice);
  }

  private Optional<GatewayHome> home() throws IOException {
    return finder.isPresent() ? Optional.of(finder.get().find()) : recognised;
  }
}
