package wakeline.hermes.health;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.health.HealthSource;
import wakeline.health.Life;
import wakeline.health.LogSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.hermes.HermesRest;
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.loop.Clock;

/** A Hermes gateway's health and logs: from its files where they can be reached, else by REST. */
public final class HermesHealth implements HealthSource, LogSource {
  private static final Pattern PROFILE = Pattern.compile("(.+)[/\\\\]profiles[/\\\\]([^/\\\\]+)/?");
  private static final Duration SECOND_LOOK = Duration.ofSeconds(1);
  private static final String MEND_LINK = "Check the address, the sign-in and your network.";

  /**
   * The way to a gateway's REST API.
   *
   * @param usable whether to ask it now, which must never be what starts a server
   * @param here this computer, if the server's address is a loopback one
   */
  public record Server(HermesRest rest, BooleanSupplier usable, Optional<LocalHost> here) {}

  private final Optional<Site.Finder> finder;
  private final Optional<Server> server;
  private final Optional<RestHome> byRest;
  private final Clock clock;
  private final Witnesses witnesses;
  private volatile Optional<Site> recognised = Optional.empty();
  private volatile Life lastCrash = Life.UNKNOWN;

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

  /** Files are not read in one instant, and an orderly exit between two of them looks a crash. */
  @Override
  public Report look() {
    Report report = lookOnce();
    if (report.verdict() != Verdict.CRASHED || report.life().equals(lastCrash)) {
      return report;
    }
    try {
      Thread.sleep(SECOND_LOOK);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    Report again = lookOnce();
    lastCrash = again.life();
    return again;
  }

  @Override
  public List<String> names() {
    return Home.LOGS;
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    Optional<Site> site = site();
    return (site.isPresent() ? home(site.get()) : byRest.orElseThrow()).tail(name, search);
  }

  private Report lookOnce() {
    Optional<Status> status = Optional.empty();
    String silence = "The link is down.";
    try {
      if (server.isPresent() && (site().isEmpty() || server.get().usable().getAsBoolean())) {
        status = Optional.of(Status.ask(server.get().rest(), clock));
      }
    } catch (IOException e) {
      silence = String.valueOf(e.getMessage());
    }
    return withServer(gateway(status, silence), status, silence);
  }

  private Report gateway(Optional<Status> status, String silence) {
    Optional<Status> ready = status.filter(it -> it.notReady().isEmpty());
    Report blind = Report.blind(clock.wall(), silence, MEND_LINK);
    try {
      Optional<Site> site = site();
      if (site.isPresent()) {
        return byFiles(site.get(), ready);
      }
    } catch (IOException e) {
      blind = Report.blind(clock.wall(), String.valueOf(e.getMessage()), Classifier.MEND_ACCESS);
    }
    try {
      if (status.isEmpty()) {
        return blind;
      }
      return ready.isPresent() ? byRest(ready.get()) : notReady(status.get());
    } catch (IOException e) {
      return Report.blind(clock.wall(), String.valueOf(e.getMessage()), MEND_LINK);
    }
  }

  private Report byFiles(Site site, Optional<Status> status) throws IOException {
    Site owner = site;
    Sight sight = home(site).visit();
    Matcher profile = PROFILE.matcher(site.home());
    if (profile.matches() && sight.presence() instanceof Presence.Gone) {
      var root = new Site(site.host(), profile.group(1));
      Sight shared = home(root).visit();
      if (serves(shared, profile.group(2))) {
        owner = root;
        sight = shared;
      }
    }
    return new Classifier(witnesses.hear(sight, status, Optional.of(owner), home(owner))).report();
  }

  private Report byRest(Status status) throws IOException {
    RestHome home = byRest.orElseThrow();
    String folder = home.folder(status);
    Matcher profile = PROFILE.matcher(folder);
    boolean shared = !status.json().path("gateway_shared_with").isEmpty();
    Sight sight = home.visit(status, shared && profile.matches() ? profile.group(1) : folder);
    recognised =
        server
            .flatMap(Server::here)
            .map(it -> new Site(it, folder))
            .filter(it -> isSame(it, sight));
    return recognised.isPresent()
        ? byFiles(recognised.get(), Optional.of(status))
        : new Classifier(witnesses.hear(sight, Optional.of(status), Optional.empty(), home))
            .report();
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

  /** One gateway can serve every profile, from the default profile's home. */
  private static boolean serves(Sight root, String profile) {
    return root.records().state().filter(it -> it.profiles().contains(profile)).isPresent();
  }

  private static Report notReady(Status status) {
    boolean starting = status.notReady().equals(Optional.of("starting"));
    Verdict verdict = starting ? Verdict.STARTING : Verdict.DEGRADED;
    String summary = starting ? "It is starting." : "It is shutting down.";
    List<Row> rows = new ArrayList<>();
    for (Part part : List.of(Part.CHAT_BACKEND, Part.GATEWAY_LOOP)) {
      rows.add(new Row(part, verdict, summary, List.of(), ""));
    }
    return new Report(status.now(), rows, List.of(), Life.UNKNOWN, List.of());
  }

  private Report withServer(Report gateway, Optional<Status> status, String silence) {
    Report report = gateway;
    for (Part part : List.of(Part.LINK, Part.CHAT_BACKEND)) {
      report =
          report.with(
              server.isEmpty()
                  ? Row.absent(part, "Not tested: only the gateway's files were read.")
                  : Row.blind(part, silence, MEND_LINK));
    }
    for (Row row : status.map(Status::rows).orElse(List.of())) {
      report = report.with(row);
    }
    return report;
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
