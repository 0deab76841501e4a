package wakeline.hermes.health;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.health.log.LogSource;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.health.evidence.StateRecord;
import wakeline.hermes.health.evidence.WatchdogKill;
import wakeline.hermes.home.SupervisorFinder;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;

/**
 * Adds to a snapshot what costs too much to ask at every check: the supervisor, and a search of the
 * gateway's log. Both are cached until the gateway starts or ends. Any thread may call it.
 */
final class EvidenceCollector {
  private static final Duration CACHE_TIME = Duration.ofMinutes(5);

  /** This is more than a clock's correction, and less than would make a heartbeat stale. */
  private static final Duration MIN_SLEEP = Duration.ofSeconds(30);

  /** The value holds while the gateway stays in the same state, until the expiry. */
  private record Cached<T>(List<Object> state, Duration expiry, T value) {}

  private final Clock clock;
  private volatile Optional<Cached<Supervision>> supervision = Optional.empty();
  private volatile Optional<Cached<List<WatchdogKill>>> loggedKills = Optional.empty();
  private Optional<Heartbeat> orphan = Optional.empty();
  private List<Object> seenAlive = List.of();
  private boolean runsUnseen;
  private Optional<Supervision.External> lastManager = Optional.empty();
  private Instant origin;
  private Optional<Instant> wokeAt = Optional.empty();

  EvidenceCollector(Clock clock) {
    this.clock = clock;
    origin = clock.wall().minus(clock.elapsed());
  }

  HermesHealthInputs collect(
      HomeSnapshot found,
      Optional<ServerStatus> status,
      Optional<GatewayHome> home,
      String hermes,
      LogSource logs) {
    var snapshot = new HomeSnapshot(found.now(), found.records(), presence(found), found.tick());
    List<Object> state = List.of(snapshot.presence(), snapshot.records().runs());
    boolean here = home.filter(it -> it.host() instanceof LocalHost).isPresent();
    return new HermesHealthInputs(
        snapshot,
        status,
        home.map(it -> supervision(it, state, snapshot.presence() instanceof ProcessPresence.Alive))
            .map(it -> withLastManager(it, snapshot)),
        hermes,
        loggedKills(snapshot, logs, state),
        here ? wokeAt() : Optional.empty());
  }

  /** Earlier checks can settle whether a process that is not found has ended. */
  private synchronized ProcessPresence presence(HomeSnapshot snapshot) {
    runsUnseen |=
        hasNewHeartbeatWhileGone(snapshot)
            || snapshot.presence() instanceof ProcessPresence.Elsewhere;
    if (snapshot.presence() instanceof ProcessPresence.Alive) {
      seenAlive = identity(snapshot);
      runsUnseen = false;
    }
    // Whatever ran the last gateway where we cannot see it runs its successors too.
    if (runsUnseen) {
      return new ProcessPresence.Elsewhere();
    }
    return snapshot.presence() instanceof ProcessPresence.Gone
            && seenAlive.equals(identity(snapshot))
        ? new ProcessPresence.Gone()
        : snapshot.presence();
  }

  private static List<Object> identity(HomeSnapshot snapshot) {
    HomeRecords records = snapshot.records();
    return List.of(
        records.state().map(StateRecord::pid),
        records.runs().reversed().stream().findFirst().map(GatewayRun::startedAt));
  }

  /** A process manager shows only as the gateway's parent, and is still in charge after its end. */
  private synchronized Supervision withLastManager(Supervision found, HomeSnapshot snapshot) {
    if (snapshot.presence() instanceof ProcessPresence.Alive) {
      lastManager = found.asExclusive();
    }
    boolean vacant =
        found instanceof Supervision.None
            || found.asService().filter(it -> it.pid().isEmpty()).isPresent();
    // With the process gone, nothing shows whether the server shares the gateway's container.
    return vacant && lastManager.isPresent() && seenAlive.equals(identity(snapshot))
        ? lastManager.get().notRestartable()
        : found;
  }

  /**
   * Returns whether a gateway has written a heartbeat since its process was first found to be gone.
   */
  private boolean hasNewHeartbeatWhileGone(HomeSnapshot snapshot) {
    boolean gone = snapshot.presence() instanceof ProcessPresence.Gone;
    Optional<Heartbeat> heartbeat = snapshot.records().heartbeat().filter(_ -> gone);
    orphan =
        orphan
            .filter(first -> heartbeat.filter(first::isFromSameProcess).isPresent())
            .or(() -> heartbeat);
    return heartbeat.isPresent() && heartbeat.get().at().isAfter(orphan.orElseThrow().at());
  }

  /** A service's state can change while its gateway is down, so it is then asked every time. */
  private Supervision supervision(GatewayHome home, List<Object> state, boolean alive) {
    Optional<Supervision> known =
        ifFresh(supervision, state).filter(it -> alive || it instanceof Supervision.None);
    if (known.isPresent()) {
      return known.get();
    }
    Supervision found = SupervisorFinder.find(home);
    supervision = Optional.of(new Cached<>(state, clock.elapsed().plus(CACHE_TIME), found));
    return found;
  }

  private List<WatchdogKill> loggedKills(
      HomeSnapshot snapshot, LogSource logs, List<Object> state) {
    List<GatewayRun> runs = snapshot.records().runs();
    boolean alive = snapshot.presence() instanceof ProcessPresence.Alive;
    long open =
        runs.stream().filter(run -> run.exit().isEmpty() && run.unclean().isEmpty()).count();
    if (open <= (alive ? 1 : 0)) {
      return List.of();
    }
    Optional<List<WatchdogKill>> known = ifFresh(loggedKills, state);
    if (known.isPresent()) {
      return known.get();
    }
    try {
      Instant latest = alive ? runs.getLast().startedAt() : snapshot.now();
      List<WatchdogKill> kills =
          KillLogParser.read(logs, runs, latest.plus(ProcessPresence.CLOCK_TOLERANCE));
      loggedKills = Optional.of(new Cached<>(state, clock.elapsed().plus(CACHE_TIME), kills));
      return kills;
    } catch (IOException e) {
      // Those exits stay unexplained until a later check can read the log.
      return List.of();
    }
  }

  private <T> Optional<T> ifFresh(Optional<Cached<T>> cached, List<Object> state) {
    return cached
        .filter(it -> it.state().equals(state) && clock.elapsed().compareTo(it.expiry()) < 0)
        .map(Cached::value);
  }

  /** A sleep moves the wall clock, but neither the elapsed time nor a gateway's timers. */
  private synchronized Optional<Instant> wokeAt() {
    Instant before = origin;
    origin = clock.wall().minus(clock.elapsed());
    if (origin.isAfter(before.plus(MIN_SLEEP))) {
      wokeAt = Optional.of(clock.wall());
    }
    return wokeAt;
  }
}
