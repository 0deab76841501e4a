package wakeline.kurahi.health;

import static wakeline.health.HealthLevel.CRASHED;
import static wakeline.health.HealthLevel.STARTING;
import static wakeline.health.HealthLevel.STOPPED;
import static wakeline.health.HealthLevel.UNKNOWN;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import wakeline.health.Assessment;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.Supervision;
import wakeline.kurahi.client.HealthResponse;
import wakeline.kurahi.client.ShutdownListener.Shutdown;
import wakeline.kurahi.health.HomeEvidence.Holder;
import wakeline.kurahi.health.HomeEvidence.Lease;
import wakeline.loop.Durations;

/**
 * Classifies a gateway that does not answer. The network may be at fault, so only the lease, the
 * service or a shutdown event can give a level other than unknown. It is pure.
 */
record UnreachableClassifier(KurahiHealthInputs inputs, Duration staleAfter) {
  private static final Duration MAX_START_TIME = Duration.ofMinutes(1);

  /** Kurahi exits within two seconds of an uncaught error, and file times may be whole seconds. */
  private static final Duration MAX_EXIT_TIME = Duration.ofSeconds(5);

  private static final String START_IT =
      "Start Kurahi on its machine, with “kurahi service start” if it has a service.";

  Assessment classify() {
    Optional<Lease> held = inputs.lease().filter(it -> it.holder() != Holder.GONE);
    if (held.isPresent()) {
      return byLease(held.get());
    }
    if (inputs.files().isEmpty()) {
      return inputs.shutdown().map(this::byShutdownEvent).orElseGet(this::blind);
    }
    if (inputs.response() instanceof HealthResponse.Unanswered) {
      String summary = "Another program seems to be using Kurahi's port.";
      String advice = "Check that the port and the home belong to the same gateway.";
      return new Assessment(UNKNOWN, summary, advice)
          .withConflict("The port accepts connections, and no living process holds the lease.");
    }
    HomeEvidence files = inputs.files().get();
    Instant since = files.lease().map(Lease::renewed).orElse(files.runChanged());
    return service().flatMap(it -> byService(it, since)).orElseGet(() -> byFiles(files, since));
  }

  private Assessment byLease(Lease lease) {
    var process =
        ProcessInfo.alive(
            Optional.of(lease.started().toString()),
            OptionalLong.of(lease.pid()),
            Optional.of(lease.started()),
            Optional.empty());
    Duration age = inputs.age(lease.renewed());
    if (age.compareTo(staleAfter) > 0) {
      String summary =
          "Kurahi does not answer, and has not renewed its lease for %s."
              .formatted(Durations.format(age));
      if (lease.holder() == Holder.ALIVE) {
        String advice =
            "Restart Kurahi on its machine, with “kurahi service restart” if it has a service.";
        return new Assessment(HealthLevel.WEDGED, summary, advice).with(process);
      }
      // It may only be frozen, and a service that is started here would then make a second one.
      String advice = "Kurahi's process cannot be seen from here. Look on its own host.";
      var elsewhere =
          new Supervision.External(summary, advice, Supervision.External.RestartBy.NONE);
      return new Assessment(UNKNOWN, summary, advice)
          .with(ProcessInfo.UNKNOWN.withExternalSupervisor(elsewhere));
    }
    if (isRecent(lease.started()) && inputs.response() instanceof HealthResponse.Unreachable) {
      String summary = "Kurahi has taken its lease, and does not listen yet.";
      return new Assessment(STARTING, summary, "").with(process);
    }
    String summary = "Kurahi's lease is fresh, but its port does not answer.";
    String advice =
        "Check the port in this connection. If it is right and this lasts, restart Kurahi.";
    return new Assessment(HealthLevel.DEGRADED, summary, advice)
        .with(process)
        .withConflict("The lease says that Kurahi is alive, and nothing answers on its port.");
  }

  /** A unit that was stopped earlier shows nothing, since the gateway may have been run by hand. */
  private Optional<Assessment> byService(Supervision.SystemService service, Instant since) {
    String log = "Read “kurahi service logs” on its machine.";
    String message = service.message();
    boolean justStarted = service.since().filter(this::isRecent).isPresent();
    if (service.state() == Supervision.State.RUNNING && !justStarted) {
      String summary = "The service has a process that neither answers nor holds the lease.";
      return Optional.of(
          new Assessment(UNKNOWN, summary, log)
              .withConflict(message + " No living process holds the lease."));
    }
    boolean stoppedSince = service.since().filter(since::isBefore).isPresent();
    Assessment found =
        switch (service.state()) {
          case STARTING, RUNNING -> new Assessment(STARTING, message, "");
          case RESTART_PENDING -> new Assessment(HealthLevel.RESTARTING, message, log);
          case MISCONFIGURED -> new Assessment(HealthLevel.MISCONFIGURED, message, log);
          case GAVE_UP, FAILED -> new Assessment(CRASHED, message, log);
          case STOPPING, STOPPED ->
              stoppedSince ? new Assessment(STOPPED, message, START_IT) : null;
          case STOPPED_OR_FAILED -> null;
        };
    return Optional.ofNullable(found)
        .map(it -> it.with(ended(it.level(), since, service.exitStatus())));
  }

  private Assessment byFiles(HomeEvidence files, Instant since) {
    if (files.lease().isPresent()) {
      String summary = "Kurahi was killed: its process is gone, and left its lease behind.";
      return down(CRASHED, summary, "Look for a lack of memory or a reboot. " + START_IT, since);
    }
    if (files.crash().filter(it -> it.at().plus(MAX_EXIT_TIME).isAfter(since)).isPresent()) {
      String advice = "The stack trace is in the newest logs/crash-*.json. " + START_IT;
      return down(CRASHED, "Kurahi ended on an uncaught error.", advice, since);
    }
    if (inputs.shutdown().isPresent()) {
      return byShutdownEvent(inputs.shutdown().get());
    }
    if (service().filter(it -> it.state() == Supervision.State.STOPPED).isPresent()) {
      return down(STOPPED, "Kurahi is stopped.", START_IT, since);
    }
    // Kurahi gives up its lease on some error exits too.
    String summary =
        "Kurahi is not running. Nothing shows whether it was stopped or exited on an error.";
    return down(UNKNOWN, summary, START_IT, since);
  }

  private Assessment byShutdownEvent(Shutdown shutdown) {
    Duration age = Duration.between(shutdown.at(), inputs.at());
    Instant since = inputs.serverTime().minus(age);
    if (!shutdown.restarting()) {
      String summary = "Kurahi announced that it was stopping, and has not answered since.";
      return down(STOPPED, summary, START_IT, since);
    }
    if (isRecent(since)) {
      return down(HealthLevel.RESTARTING, "Kurahi is restarting.", "", since);
    }
    return down(
        inputs.files().isPresent() ? CRASHED : UNKNOWN,
        "Kurahi announced a restart " + Durations.format(age) + " ago, and has not come back.",
        "An invalid kolo.json keeps it from starting. " + START_IT,
        since);
  }

  private Assessment blind() {
    if (inputs.unreadable().isPresent()) {
      return new Assessment(
          UNKNOWN,
          "Kurahi does not answer, and its lease cannot be checked. " + inputs.unreadable().get(),
          "Check the connection to its machine, and log in as the user that runs it.");
    }
    return new Assessment(
        UNKNOWN,
        inputs.response() instanceof HealthResponse.Unanswered
            ? "The port accepts connections, and no report comes. Kurahi may be frozen, or something else is in the way."
            : "Kurahi cannot be reached. It may have stopped or crashed, or the network may be down.",
        "Add an SSH address to this connection, so that Wakeline can read the lease.");
  }

  private Optional<Supervision.SystemService> service() {
    return inputs.supervision().flatMap(Supervision::asService);
  }

  private boolean isRecent(Instant start) {
    return inputs.age(start).compareTo(MAX_START_TIME) < 0;
  }

  private static Assessment down(HealthLevel level, String summary, String advice, Instant since) {
    return new Assessment(level, summary, advice).with(ended(level, since, OptionalInt.empty()));
  }

  private static ProcessInfo ended(HealthLevel level, Instant since, OptionalInt exitCode) {
    return ProcessInfo.ended(Optional.of(since), level == STOPPED, exitCode);
  }
}
