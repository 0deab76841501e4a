package wakeline.kurahi.health;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.Supervision;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.ShutdownListener.Shutdown;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * Judges a gateway that does not answer. Silence alone may be the network's, so it takes the lease,
 * the supervisor or the gateway's own last word to say more than "unknown". Pure.
 */
record UnreachableClassifier(KurahiHealthInputs inputs, Duration staleAfter) {
  private static final Duration MAX_START_TIME = Duration.ofMinutes(1);

  /** Kurahi exits within two seconds of an uncaught error, and file times may be whole seconds. */
  private static final Duration MAX_EXIT_TIME = Duration.ofSeconds(5);

  private static final String START_IT =
      "Start it on its machine, with “kurahi service start” if it has a service.";
  private static final String RESTART_IT =
      "Restart it on its machine, with “kurahi service restart” if it has a service.";

  KurahiAssessment classify() {
    Optional<Lease> held = inputs.lease().filter(it -> it.holder() != Holder.GONE);
    if (held.isPresent()) {
      return byLease(held.get());
    }
    if (inputs.files().isPresent() && inputs.response() instanceof HealthResponse.Unanswered) {
      return new KurahiAssessment(
          HealthLevel.UNKNOWN,
          "Something holds the port and does not answer as Kurahi.",
          "Check that the port and the home belong to the same gateway.",
          ProcessInfo.UNKNOWN,
          List.of("The port accepts connections, and no living process holds the lease."));
    }
    return inputs
        .files()
        .map(this::ended)
        .or(() -> inputs.shutdown().map(this::byShutdownEvent))
        .orElseGet(this::blind);
  }

  private KurahiAssessment byLease(Lease lease) {
    var process =
        ProcessInfo.alive(
            Optional.of(lease.started().toString()),
            OptionalLong.of(lease.pid()),
            Optional.of(lease.started()),
            Optional.empty());
    Duration age = inputs.age(lease.renewed());
    if (age.compareTo(staleAfter) > 0) {
      String summary =
          "Kurahi does not answer, and has not renewed its lease for "
              + Durations.format(age)
              + ".";
      return lease.holder() == Holder.ALIVE
          ? new KurahiAssessment(HealthLevel.WEDGED, summary, RESTART_IT, process)
          : new KurahiAssessment(
              HealthLevel.UNKNOWN,
              summary,
              "Its process cannot be seen from here. Look on its own host.",
              ProcessInfo.UNKNOWN);
    }
    if (inputs.age(lease.started()).compareTo(MAX_START_TIME) < 0
        && inputs.response() instanceof HealthResponse.Unreachable) {
      return new KurahiAssessment(
          HealthLevel.STARTING,
          "Kurahi has taken its lease, and does not listen yet.",
          "",
          process);
    }
    return new KurahiAssessment(
        HealthLevel.DEGRADED,
        "Kurahi's lease is fresh, but its port does not answer.",
        "Check the port in this connection. If it is right and this lasts, restart Kurahi.",
        process,
        List.of("The lease says that Kurahi is alive, and nothing answers on its port."));
  }

  private KurahiAssessment ended(HomeEvidence files) {
    Instant since = files.lease().map(Lease::renewed).orElse(files.runChanged());
    Optional<Supervision.Managed> service =
        inputs
            .supervision()
            .filter(Supervision.Managed.class::isInstance)
            .map(Supervision.Managed.class::cast);
    Optional<KurahiAssessment> stated = service.flatMap(it -> bySupervisor(it, since));
    if (stated.isPresent()) {
      return stated.get();
    }
    if (files.lease().isPresent()) {
      return down(
          HealthLevel.CRASHED,
          "Kurahi was killed: its process is gone, and left its lease behind.",
          "Look for a lack of memory or a reboot. " + START_IT,
          since);
    }
    if (files.crash().filter(it -> it.at().plus(MAX_EXIT_TIME).isAfter(since)).isPresent()) {
      return down(
          HealthLevel.CRASHED,
          "Kurahi ended on an uncaught error.",
          "Its stack is in the newest logs/crash-*.json. " + START_IT,
          since);
    }
    if (inputs.shutdown().isPresent()) {
      return byShutdownEvent(inputs.shutdown().get());
    }
    boolean asked = service.filter(it -> it.state() == Supervision.State.STOPPED).isPresent();
    // Kurahi gives up its lease on some error exits too.
    return new KurahiAssessment(
        asked ? HealthLevel.STOPPED : HealthLevel.UNKNOWN,
        asked
            ? "Kurahi is stopped."
            : "Kurahi is not running. Nothing shows whether it was stopped or exited on an error.",
        START_IT,
        ProcessInfo.ended(Optional.of(since), asked, OptionalInt.empty()));
  }

  /** A stopped unit says little, since the gateway may have been run by hand beside it. */
  private Optional<KurahiAssessment> bySupervisor(Supervision.Managed service, Instant since) {
    String log = "Read “kurahi service logs” on its machine.";
    boolean stoppedSince = service.since().filter(it -> it.isAfter(since)).isPresent();
    var process = ProcessInfo.ended(Optional.of(since), false, service.exitStatus());
    var onPurpose = ProcessInfo.ended(Optional.of(since), true, service.exitStatus());
    return Optional.ofNullable(
        switch (service.state()) {
          case STARTING ->
              new KurahiAssessment(HealthLevel.STARTING, service.message(), "", process);
          case RUNNING ->
              service.since().filter(it -> inputs.age(it).compareTo(MAX_START_TIME) < 0).isPresent()
                  ? new KurahiAssessment(HealthLevel.STARTING, service.message(), "", process)
                  : new KurahiAssessment(
                      HealthLevel.UNKNOWN,
                      "The service has a process that neither answers nor holds the lease.",
                      log,
                      ProcessInfo.UNKNOWN,
                      List.of(service.message() + " No living process holds the lease."));
          case RESTART_PENDING ->
              new KurahiAssessment(HealthLevel.RESTARTING, service.message(), log, process);
          case MISCONFIGURED ->
              new KurahiAssessment(HealthLevel.MISCONFIGURED, service.message(), log, process);
          case GAVE_UP, FAILED ->
              new KurahiAssessment(HealthLevel.CRASHED, service.message(), log, process);
          case STOPPING, STOPPED ->
              stoppedSince
                  ? new KurahiAssessment(
                      HealthLevel.STOPPED, service.message(), START_IT, onPurpose)
                  : null;
          case DOWN -> null;
        });
  }

  private KurahiAssessment byShutdownEvent(Shutdown shutdown) {
    Duration age = Duration.between(shutdown.at(), inputs.at());
    Instant since = inputs.serverTime().minus(age);
    if (!shutdown.restarting()) {
      return new KurahiAssessment(
          HealthLevel.STOPPED,
          "Kurahi announced that it was stopping, and has not answered since.",
          START_IT,
          ProcessInfo.ended(Optional.of(since), true, OptionalInt.empty()));
    }
    if (age.compareTo(MAX_START_TIME) < 0) {
      return down(HealthLevel.RESTARTING, "Kurahi is restarting.", "", since);
    }
    return down(
        inputs.files().isPresent() ? HealthLevel.CRASHED : HealthLevel.UNKNOWN,
        "Kurahi announced a restart " + Durations.format(age) + " ago, and has not come back.",
        "An invalid kolo.json keeps it from starting. " + START_IT,
        since);
  }

  private KurahiAssessment blind() {
    String summary =
        inputs.response() instanceof HealthResponse.Unanswered
            ? "The port accepts connections, and no report comes. Kurahi may be frozen, or something else is in the way."
            : "Kurahi cannot be reached. It may have stopped or crashed, or the network may be down.";
    return inputs
        .unreadable()
        .map(
            reason ->
                new KurahiAssessment(
                    HealthLevel.UNKNOWN,
                    "Kurahi does not answer, and its lease cannot be checked. " + reason,
                    "Check the way to its machine, and log in as the user that runs it.",
                    ProcessInfo.UNKNOWN))
        .orElse(
            new KurahiAssessment(
                HealthLevel.UNKNOWN,
                summary,
                "Add an SSH address to this connection, so that Wakeline can read the lease.",
                ProcessInfo.UNKNOWN));
  }

  private static KurahiAssessment down(
      HealthLevel level, String summary, String advice, Instant since) {
    return new KurahiAssessment(
        level, summary, advice, ProcessInfo.ended(Optional.of(since), false, OptionalInt.empty()));
  }
}
