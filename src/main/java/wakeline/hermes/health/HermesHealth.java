package wakeline.hermes.health;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import wakeline.health.HealthSource;
import wakeline.health.Life;
import wakeline.health.LogSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.hermes.HermesRest;
import wakeline.hermes.health.Sight.Tick;
import wakeline.hermes.home.GatewayHome;
import wakeline.hermes.home.ServingGateway;
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.loop.Clock;

/** A Hermes gateway's health and logs: from its files where they can be reached, else by REST. */
public final class HermesHealth implements HealthSource, LogSource {

  private static final Duration SECOND_LOOK = Duration.ofSeconds(1);

  /** Longer than a request's own deadline. */
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  private static final Duration BRIEFLY = Duration.ofSeconds(2);
  private static final String MEND_SSH =
      "“wakeline doctor”, or Test connection in the window, finds where the way to the gateway's machine fails.";

  /**
   * The way to a gateway's REST API.
   *
   * @param usable whether to ask it now, which must never be what starts a server
   * @param here this computer, if the server's address is a loopback one
   */
  public record Server(HermesRest rest, BooleanSupplier usable, Optional<LocalHost> here) {}

  private record Visit(Site site, ServingGateway gateway, Home home, Sight sight) {}

  private final Optional<Site.Finder> finder;
  private final Optional<Server> server;
  private final Optional<RestHome> byRest;
  private final Clock clock;
  private final Witnesses witnesses;
  private volatile Optional<Site> recognised = Optional.empty();
  private volatile Optional<Life> confirmed = Optional.empty();

  /** At least one of the two ways in must be there. */
  public HermesHealth(Optional<Site.Finder> finder, Optional<Server> server, Clock clock) {
    this.finder = finder;
    this.server = server;
    this.clock = clock;
    byRest = server.map(it -> new RestHome(it.rest()));
    witnesses = new Witnesses(clock);
  }

  /** Through its files alone. */
  public static HermesHealth of(Site site, Clock clock) {
    return new HermesHealth(Optional.of(() -> site), Optional.empty(), clock);
  }

  /**
   * The evidence is not read in one instant, and an orderly exit in the midst of it looks like a
   * crash or a conflict. A new one of either is therefore believed only at a second look.
   */
  @Override
  public Report look() {
    Report report = lookOnce();
    Optional<Life> suspect = suspect(report);
    if (suspect.isEmpty() || suspect.equals(confirmed)) {
      confirmed = suspect;
      return report;
    }
    try {
      Thread.sleep(SECOND_LOOK);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Report again = lookOnce();
    confirmed = suspect(again);
    return again;
  }

  private static Optional<Life> suspect(Report report) {
    return Optional.of(report.life())
        .filter(_ -> report.verdict() == Verdict.CRASHED || !report.conflicts().isEmpty());
  }

  @Override
  public List<String> names() {
    return Home.LOGS;
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    Optional<Site> site = site();
    return (site.isPresent() ? home(GatewayHome.find(site.get()).site()) : byRest.orElseThrow())
        .tail(name, search);
  }

  /** The files come first: they answer even when the server is the gateway, and is frozen. */
  private Report lookOnce() {
    try {
      Optional<Site> site = site();
      if (site.isEmpty()) {
        Reply reply = ask(true, PATIENCE);
        return reply.over(reply.status().map(this::byRest).orElse(reply.blind(clock.wall())));
      }
      Visit visit = visit(site.get());
      Reply reply = ask(false, visit.sight().tick() == Tick.SILENT ? BRIEFLY : PATIENCE);
      // Another server may have taken the port of one whose home was recognised.
      boolean moved =
          finder.isEmpty()
              && reply.status().filter(it -> !it.mayLiveIn(site.get().home())).isPresent();
      return reply.over(
          moved ? byRest(reply.status().orElseThrow()) : judge(visit, reply.status()));
    } catch (IOException unreadable) {
      Reply reply = ask(false, PATIENCE);
      Report blind =
          blind(
              unreadable,
              unreadable instanceof Home.FolderException ? Classifier.MEND_ACCESS : MEND_SSH);
      return reply.over(reply.status().map(this::byRest).orElse(blind));
    }
  }

  private Reply ask(boolean onlyWitness, Duration patience) {
    return server
        .map(
            it ->
                onlyWitness || it.usable().getAsBoolean()
                    ? Reply.from(it.rest(), clock, patience)
                    : Reply.linkDown())
        .orElseGet(Reply::notAsked);
  }

  private Visit visit(Site selected) throws IOException {
    GatewayHome found = GatewayHome.find(selected);
    Home home = home(found.site());
    return new Visit(found.site(), found.gateway(), home, home.visit());
  }

  private Report judge(Visit visit, Optional<Status> status) {
    ServingGateway gateway = visit.gateway();
    // The server's word is on the connection's profile, which another's gateway may not serve.
    Optional<Status> ready =
        status.filter(it -> it.notReady().isEmpty() && (!gateway.isShared() || it.saysRunning()));
    return judge(
        witnesses.hear(
            visit.sight(), ready, Optional.of(visit.site()), gateway.command(), visit.home()),
        gateway);
  }

  private static Report judge(Facts facts, ServingGateway gateway) {
    return SharedGateway.explain(new Classifier(facts).report(), gateway, facts.advice());
  }

  private Report byRest(Status status) {
    if (status.notReady().isPresent()) {
      return notReady(status);
    }
    try {
      RestHome home = byRest.orElseThrow();
      ServingGateway gateway = home.gateway(status);
      Status owners =
          gateway.isShared()
              ? Status.ask(server.orElseThrow().rest().forProfile(gateway.owner()), clock)
              : status;
      Sight sight = home.visit(owners, gateway.folder());
      recognised =
          server
              .flatMap(Server::here)
              .filter(it -> isSame(new Site(it, gateway.folder()), sight))
              .map(it -> new Site(it, gateway.profileFolder()));
      Optional<Site> here = recognised;
      return here.isPresent()
          ? judge(visit(here.get()), Optional.of(owners))
          : judge(
              witnesses.hear(sight, Optional.of(owners), here, gateway.command(), home), gateway);
    } catch (IOException e) {
      return blind(e, Reply.MEND_LINK);
    }
  }

  /**
   * Whether a loopback server's home is on this computer, rather than behind a tunnel. Its files
   * then still tell of the gateway when the server no longer can.
   */
  private boolean isSame(Site site, Sight told) {
    try {
      Optional<Heartbeat> beat = told.records().heartbeat();
      return !told.records().found().isEmpty()
          && beat.isPresent()
          && beat.equals(home(site).visit().records().heartbeat());
    } catch (IOException notHere) {
      return false;
    }
  }

  private static Report notReady(Status status) {
    boolean starting = status.notReady().equals(Optional.of("starting"));
    Verdict verdict = starting ? Verdict.STARTING : Verdict.DEGRADED;
    String summary = starting ? "It is starting." : "It is shutting down.";
    var row = new Row(Part.GATEWAY_LOOP, verdict, summary, List.of(), "");
    return new Report(status.now(), List.of(row), List.of(), Life.UNKNOWN, List.of());
  }

  private Report blind(IOException cause, String advice) {
    return Report.blind(clock.wall(), String.valueOf(cause.getMessage()), advice);
  }

  private Optional<Site> site() throws IOException {
    return finder.isPresent() ? Optional.of(finder.get().find()) : recognised;
  }

  private Home home(Site site) throws IOException {
    try {
      return site.host() instanceof LocalHost
          ? new LocalHome(Path.of(site.home()), clock)
          : new ShellHome(site);
    } catch (InvalidPathException e) {
      throw Home.missing(site.home());
    }
  }
}
