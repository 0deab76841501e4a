package wakeline.hermes.health;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.health.LogSource;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.home.HermesSupervisors;
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.loop.Clock;

/**
 * Adds to a sight what costs too much to ask at every look: the supervisor, and a search of the
 * gateway's log. Both are asked again when the gateway has started or ended. Any thread may call.
 */
final class Witnesses {
  private static final Duration KEPT = Duration.ofMinutes(5);

  /** More than a clock's correction, and less than would make a heartbeat stale. */
  private static final Duration SLEEP = Duration.ofSeconds(30);

  /** What was heard, in which state of the gateway, and when. */
  private record Heard<T>(List<Object> state, Duration at, T value) {}

  private final Clock clock;
  private volatile Optional<Heard<Supervision>> supervision = Optional.empty();
  private volatile Optional<Heard<List<Kill>>> logged = Optional.empty();
  private Optional<Heartbeat> orphan = Optional.empty();
  private List<Object> seenAlive = List.of();
  private boolean runsUnseen;
  private Optional<Supervision.Other> lastManager = Optional.empty();
  private Instant origin;
  private Optional<Instant> wokeAt = Optional.empty();

  Witnesses(Clock clock) {
    this.clock = clock;
    origin = clock.wall().minus(clock.elapsed());
  }

  Facts hear(
      Sight found, Optional<Status> status, Optional<Site> site, String hermes, LogSource logs) {
    var sight = new Sight(found.now(), found.records(), presence(found), found.tick());
    List<Object> state = List.of(sight.presence(), sight.records().runs());
    boolean here = site.filter(it -> it.host() instanceof LocalHost).isPresent();
    return new Facts(
        sight,
        status,
        site.map(it -> supervision(it, state, sight.presence() instanceof Presence.Alive))
            .map(it -> withLastManager(it, sight)),
        hermes,
        logged(sight, logs, state),
        here ? wokeAt() : Optional.empty());
  }

  /** Earlier looks can settle whether a process that is not found has ended. */
  private synchronized Presence presence(Sight sight) {
    runsUnseen |= beatsUnseen(sight) || sight.presence() instanceof Presence.Elsewhere;
    if (sight.presence() instanceof Presence.Alive) {
      seenAlive = identity(sight);
      runsUnseen = false;
    }
    // Whatever ran the last gateway out of sight runs its successors too.
    if (runsUnseen) {
      return new Presence.Elsewhere();
    }
    return sight.presence() instanceof Presence.Gone && seenAlive.equals(identity(sight))
        ? new Presence.Gone()
        : sight.presence();
  }

  private static List<Object> identity(Sight sight) {
    Records records = sight.records();
    return List.of(
        records.state().map(State::pid),
        records.runs().reversed().stream().findFirst().map(Run::startedAt));
  }

  /** A process manager shows only as the gateway's parent, and is still in charge after its end. */
  private synchronized Supervision withLastManager(Supervision found, Sight sight) {
    if (sight.presence() instanceof Presence.Alive) {
      lastManager =
          found instanceof Supervision.Other other
                  && other.reach() != Supervision.Other.Reach.PROGRAM
              ? Optional.of(other)
              : Optional.empty();
    }
    boolean vacant =
        found instanceof Supervision.None
            || (found instanceof Supervision.Managed service
                && service.state() == Supervision.State.STOPPED);
    // Nothing shows any more whether the server shares the gateway's container.
    return vacant && lastManager.isPresent() && seenAlive.equals(identity(sight))
        ? lastManager.get().outOfReach()
        : found;
  }

  /** Whether a gateway has written a heartbeat since its process was first found to be gone. */
  private boolean beatsUnseen(Sight sight) {
    Optional<Heartbeat> beat =
        sight.records().heartbeat().filter(_ -> sight.presence() instanceof Presence.Gone);
    orphan = orphan.filter(first -> beat.filter(first::isOfSameLife).isPresent()).or(() -> beat);
    return beat.isPresent() && beat.get().at().isAfter(orphan.orElseThrow().at());
  }

  /** A service's state moves on while its gateway is down, so it is then asked every time. */
  private Supervision supervision(Site site, List<Object> state, boolean alive) {
    Optional<Supervision> known =
        stillGood(supervision, state).filter(it -> alive || it instanceof Supervision.None);
    if (known.isPresent()) {
      return known.get();
    }
    Supervision found = HermesSupervisors.look(site);
    supervision = Optional.of(new Heard<>(state, clock.elapsed(), found));
    return found;
  }

  private List<Kill> logged(Sight sight, LogSource logs, List<Object> state) {
    List<Run> runs = sight.records().runs();
    boolean alive = sight.presence() instanceof Presence.Alive;
    long open =
        runs.stream().filter(run -> run.exit().isEmpty() && run.unclean().isEmpty()).count();
    if (open <= (alive ? 1 : 0)) {
      return List.of();
    }
    Optional<List<Kill>> known = stillGood(logged, state);
    if (known.isPresent()) {
      return known.get();
    }
    try {
      Instant latest = alive ? runs.getLast().startedAt() : sight.now();
      List<Kill> kills = LoggedKills.read(logs, runs, latest.plus(Presence.SLACK));
      logged = Optional.of(new Heard<>(state, clock.elapsed(), kills));
      return kills;
    } catch (IOException e) {
      // Those ends then stand as unexplained, until a later look can read the log.
      return List.of();
    }
  }

  private <T> Optional<T> stillGood(Optional<Heard<T>> heard, List<Object> state) {
    return heard
        .filter(
            it -> it.state().equals(state) && clock.elapsed().minus(it.at()).compareTo(KEPT) < 0)
        .map(Heard::value);
  }

  /** A sleep moves the wall clock and not the elapsed time, nor a gateway's timers. */
  private synchronized Optional<Instant> wokeAt() {
    Instant before = origin;
    origin = clock.wall().minus(clock.elapsed());
    if (origin.isAfter(before.plus(SLEEP))) {
      wokeAt = Optional.of(clock.wall());
    }
    return wokeAt;
  }
}
