package wakeline.hermes.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.health.Evidence;
import wakeline.health.WatchdogKind;
import wakeline.health.supervisor.Supervision;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.health.evidence.StateRecord;
import wakeline.hermes.health.evidence.WatchdogKill;
import wakeline.loop.Durations;

/**
 * All that one check has gathered.
 *
 * @param hermes how to type the program so that it acts on this gateway
 * @param loggedKills the kills in the gateway's log
 * @param wokeAt when the gateway's machine last woke from sleep, if that is known
 */
record HermesHealthInputs(
    HomeSnapshot snapshot,
    Optional<ServerStatus> status,
    Optional<Supervision> supervision,
    String hermes,
    List<WatchdogKill> loggedKills,
    Optional<Instant> wokeAt) {

  HomeRecords records() {
    return snapshot.records();
  }

  Optional<Supervision.SystemService> service() {
    return supervision.flatMap(Supervision::asService);
  }

  /** Returns whether the last gateway was told to stop for good, and had not finished doing so. */
  boolean wasStopping(Optional<StateRecord> own) {
    // The server's status calls every gateway that is gone "stopped".
    return own.filter(
            it -> !it.source().equals(ServerStatus.ROUTE) || it.phase().equals("draining"))
        .filter(
            it ->
                records().stops().stopPending()
                    || (!it.restartRequested()
                        && List.of("draining", "stopped").contains(it.phase())))
        .isPresent();
  }

  RestartAdvice advice() {
    return new RestartAdvice(supervision, hermes);
  }

  /** Kills that have stacks come first. */
  List<WatchdogKill> kills() {
    Stream<WatchdogKill> journal =
        service().stream()
            .flatMap(service -> service.journal().stream())
            .filter(line -> line.text().contains("Watchdog timeout"))
            .map(line -> new WatchdogKill("journal", WatchdogKind.SUPERVISOR, 0, line.at(), ""));
    return Stream.of(records().dumps().stream(), loggedKills.stream(), journal)
        .flatMap(kills -> kills)
        .toList();
  }

  /** The age is never negative, though a server's clock is rounded down to whole seconds. */
  Duration age(Instant time) {
    return Durations.max(Duration.ZERO, Duration.between(time, snapshot.now()));
  }

  boolean isOlder(Instant time, Duration limit) {
    return age(time).compareTo(limit) > 0;
  }

  boolean isWithin(Optional<Instant> time, Duration limit) {
    return time.isPresent() && !isOlder(time.get(), limit);
  }

  /** Returns whether a sleep explains why something with this limit is overdue. */
  boolean justWoke(Duration limit) {
    return isWithin(wokeAt, limit);
  }

  String formatAge(Instant time) {
    return Durations.format(age(time));
  }

  Evidence evidence(String source, String text, Optional<Instant> at) {
    return new Evidence(source, text, at.map(this::age));
  }

  Evidence evidence(StateRecord state) {
    return evidence(
        state.source(),
        "The gateway service last gave its state as “" + state.phase() + "”.",
        state.at());
  }

  Evidence evidence(String source, String text, Instant at) {
    return new Evidence(source, text, age(at));
  }
}
