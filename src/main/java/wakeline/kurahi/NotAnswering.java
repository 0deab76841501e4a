package wakeline.kurahi;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.Life;
import wakeline.health.Verdict;
import wakeline.health.supervisor.Supervision;
import wakeline.kurahi.Farewells.Farewell;
import wakeline.kurahi.Footprints.Holder;
import wakeline.kurahi.Footprints.Lease;
import wakeline.loop.Durations;

/**
 * Judges a gateway that does not answer. Silence alone may be the network's, so it takes the lease,
 * the supervisor or the gateway's own last word to say more than "unknown". Pure.
 */
record NotAnswering(Sighting seen, Duration staleAfter) {
  private static final Duration START_TAKES = Duration.ofMinutes(1);

  /** Kurahi exits within two seconds of an uncaught error, and file times may be whole seconds. */
  private static final Duration EXIT_TAKES = Duration.ofSeconds(5);

  private static final String START_IT =
      "Start it on its machine, with “kurahi service start” if it has a service.";
  private static final String RESTART_IT =
      "Restart it on its machine, with “kurahi service restart” if it has a service.";

  Finding judge() {
    Optional<Lease> held = seen.lease().filter(it -> it.holder() != Holder.GONE);
    if (held.isPresent()) {
      return byLease(held.get());
    }
    if (seen.files().isPresent() && seen.knock() instanceof Knock.Unanswered) {
      return new Finding(
          Verdict.UNKNOWN,
          "Something holds the port and does not answer as Kurahi.",
          "Check that the port and the home belong to the same gateway.",
          Life.UNKNOWN,
          List.of("The port accepts connections, and no living process holds the lease."));
    }
    return seen.files()
        .map(this::ended)
        .or(() -> seen.farewell().map(this::byFarewell))
        .orElseGet(this::blind);
  }

  private Finding byLease(Lease lease) {
    var life =
        Life.alive(
            Optional.of(lease.started().toString()),
            OptionalLong.of(lease.pid()),
            Optional.of(lease.started()),
            Optional.empty());
    Duration age = seen.age(lease.renewed());
    if (age.compareTo(staleAfter) > 0) {
      String summary =
          "Kurahi does not answer, and has not renewed its lease for "
              + Durations.format(age)
              + ".";
      return lease.holder() == Holder.ALIVE
          ? new Finding(Verdict.WEDGED, summary, RESTART_IT, life)
          : new Finding(
              Verdict.UNKNOWN,
              summary,
              "Its process cannot be seen from here. Look on its own host.",
              Life.UNKNOWN);
    }
    if (seen.age(lease.started()).compareTo(START_TAKES) < 0
        && seen.knock() instanceof Knock.Unreached) {
      return new Finding(
          Verdict.STARTING, "Kurahi has taken its lease, and does not listen yet.", "", life);
    }
    return new Finding(
        Verdict.DEGRADED,
        "Kurahi's lease is fresh, but its port does not answer.",
        "Check the port in this connection. If it is right and this lasts, restart Kurahi.",
        life,
        List.of("The lease says that Kurahi is alive, and nothing answers on its port."));
  }

  private Finding ended(Footprints files) {
    Instant since = files.lease().map(Lease::renewed).orElse(files.runChanged());
    Optional<Supervision.Managed> service =
        seen.supervision()
            .filter(Supervision.Managed.class::isInstance)
            .map(Supervision.Managed.class::cast);
    Optional<Finding> stated = service.flatMap(it -> bySupervisor(it, since));
    if (stated.isPresent()) {
      return stated.get();
    }
    if (files.lease().isPresent()) {
      return down(
          Verdict.CRASHED,
          "Kurahi was killed: its process is gone, and left its lease behind.",
          "Look for a lack of memory or a reboot. " + START_IT,
          since);
    }
    if (files.crash().filter(it -> it.at().plus(EXIT_TAKES).isAfter(since)).isPresent()) {
      return down(
          Verdict.CRASHED,
          "Kurahi ended on an uncaught error.",
          "Its stack is in the newest logs/crash-*.json. " + START_IT,
          since);
    }
    if (seen.farewell().isPresent()) {
      return byFarewell(seen.farewell().get());
    }
    boolean asked = service.filter(it -> it.state() == Supervision.State.STOPPED).isPresent();
    // Kurahi gives up its lease on some error exits too.
    return new Finding(
        asked ? Verdict.STOPPED : Verdict.UNKNOWN,
        asked
            ? "Kurahi is stopped."
            : "Kurahi is not running. Nothing shows whether it was stopped or exited on an error.",
        START_IT,
        Life.ended(Optional.of(since), asked, OptionalInt.empty()));
  }

  /** A stopped unit says little, since the gateway may have been run by hand beside it. */
  private Optional<Finding> bySupervisor(Supervision.Managed service, Instant since) {
    String log = "Read “kurahi service logs” on its machine.";
    boolean stoppedSince = service.since().filter(it -> it.isAfter(since)).isPresent();
    var life = Life.ended(Optional.of(since), false, service.exitStatus());
    var onPurpose = Life.ended(Optional.of(since), true, service.exitStatus());
    return Optional.ofNullable(
        switch (service.state()) {
          case STARTING -> new Finding(Verdict.STARTING, service.sentence(), "", life);
          case RUNNING ->
              service.since().filter(it -> seen.age(it).compareTo(START_TAKES) < 0).isPresent()
                  ? new Finding(Verdict.STARTING, service.sentence(), "", life)
                  : new Finding(
                      Verdict.UNKNOWN,
                      "The service has a process that neither answers nor holds the lease.",
                      log,
                      Life.UNKNOWN,
                      List.of(service.sentence() + " No living process holds the lease."));
          case RESTART_PENDING -> new Finding(Verdict.RESTARTING, service.sentence(), log, life);
          case MISCONFIGURED -> new Finding(Verdict.MISCONFIGURED, service.sentence(), log, life);
          case GAVE_UP, FAILED -> new Finding(Verdict.CRASHED, service.sentence(), log, life);
          case STOPPING, STOPPED ->
              stoppedSince
                  ? new Finding(Verdict.STOPPED, service.sentence(), START_IT, onPurpose)
                  : null;
          case DOWN -> null;
        });
  }

  private Finding byFarewell(Farewell farewell) {
    Duration age = Duration.between(farewell.at(), seen.at());
    Instant since = seen.serverTime().minus(age);
    if (!farewell.restarting()) {
      return new Finding(
          Verdict.STOPPED,
          "Kurahi announced that it was stopping, and has not answered since.",
          START_IT,
          Life.ended(Optional.of(since), true, OptionalInt.empty()));
    }
    if (age.compareTo(START_TAKES) < 0) {
      return down(Verdict.RESTARTING, "Kurahi is restarting.", "", since);
    }
    return down(
        seen.files().isPresent() ? Verdict.CRASHED : Verdict.UNKNOWN,
        "Kurahi announced a restart " + Durations.format(age) + " ago, and has not come back.",
        "An invalid kolo.json keeps it from starting. " + START_IT,
        since);
  }

  private Finding blind() {
    String summary =
        seen.knock() instanceof Knock.Unanswered
            ? "The port accepts connections, and no report comes. Kurahi may be frozen, or something else is in the way."
            : "Kurahi cannot be reached. It may have stopped or crashed, or the network may be down.";
    return seen.unreadable()
        .map(
            why ->
                new Finding(
                    Verdict.UNKNOWN,
                    "Kurahi does not answer, and its lease cannot be checked. " + why,
                    "Check the way to its machine, and log in as the user that runs it.",
                    Life.UNKNOWN))
        .orElse(
            new Finding(
                Verdict.UNKNOWN,
                summary,
                "Add an SSH address to this connection, so that Wakeline can read the lease.",
                Life.UNKNOWN));
  }

  private static Finding down(Verdict verdict, String summary, String advice, Instant since) {
    return new Finding(
        verdict, summary, advice, Life.ended(Optional.of(since), false, OptionalInt.empty()));
  }
}
