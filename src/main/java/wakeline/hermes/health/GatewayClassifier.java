package wakeline.hermes.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.Assessment;
import wakeline.health.Evidence;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.External;
import wakeline.health.supervisor.Supervision.External.RestartBy;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.ServerStatus;

/** Turns the inputs of one check into the report on the gateway and its components. It is pure. */
record GatewayClassifier(HermesHealthInputs inputs) {
  static final String FIX_ACCESS =
      "Check that the folder is the gateway's home, and that this account may read its files.";

  /** A past kill or crash is listed in the evidence for this long. */
  private static final Duration RECENT = Duration.ofDays(7);

  HealthReport report() {
    HealthReport report = classify();
    return runElsewhere()
        .map(by -> report.with(report.process().withExternalSupervisor(by)))
        .orElse(report);
  }

  /** Returns what runs the gateway if, whatever its health, no other may be started from here. */
  private Optional<External> runElsewhere() {
    Optional<External> other = inputs.supervision().flatMap(Supervision::asExclusive);
    boolean unseen =
        switch (inputs.snapshot().presence()) {
          case ProcessPresence.Alive _ -> false;
          case ProcessPresence.Elsewhere _ -> true;
          case ProcessPresence.Gone(boolean certain) ->
              inputs.snapshot().tick() == HomeSnapshot.Tick.ANSWERED
                  || (!certain && serverSeesIt());
        };
    if (other.isPresent()) {
      // A container's own server may restart it, unless that server is silent or cannot see it
      // either.
      boolean byServer = inputs.status().isPresent() && (!unseen || serverSeesIt());
      return byServer ? other : other.map(External::notRestartable);
    }
    return unseen
        ? Optional.of(
            new External(
                "The gateway service runs in another container or virtual machine.",
                "Restart it there.",
                serverSeesIt() ? RestartBy.SERVER : RestartBy.NONE))
        : Optional.empty();
  }

  private HealthReport classify() {
    HomeRecords records = inputs.records();
    Optional<String> unreadable =
        HomeFile.RECORDS.stream()
            .map(records.unreadable()::get)
            .filter(Objects::nonNull)
            .findFirst();
    if (unreadable.isPresent()) {
      return blind(unreadable.get(), FIX_ACCESS);
    }
    ExitEvidence lastExit = ExitEvidence.of(inputs);
    boolean endRecorded = lastExit.wasOrderly() || lastExit.watchdog().isPresent();
    return switch (inputs.snapshot().presence()) {
      case ProcessPresence.Alive alive ->
          isExiting(alive, lastExit) ? stopped(lastExit) : running(alive);
      case ProcessPresence.Gone(boolean certain) ->
          endRecorded ? stopped(lastExit) : vanished(lastExit, certain);
      case ProcessPresence.Elsewhere _ -> endRecorded ? stopped(lastExit) : unseen();
    };
  }

  /** Seen from a container, a missing process has crashed only if its records are stale too. */
  private HealthReport vanished(ExitEvidence lastExit, boolean certain) {
    if (inputs.snapshot().tick() == HomeSnapshot.Tick.ANSWERED || serverSeesIt()) {
      return unseen();
    }
    HomeRecords records = inputs.records();
    boolean onlyTicks = records.heartbeat().isEmpty() && records.state().isPresent();
    boolean fresh =
        inputs.isWithin(lastExit.at(), Heartbeat.MAX_AGE)
            || (onlyTicks && inputs.isWithin(records.ticked(), Heartbeat.MAX_AGE));
    HealthReport stopped = stopped(lastExit);
    boolean onlyByAbsence =
        stopped.gateway().level() == HealthLevel.CRASHED
            && inputs.service().filter(it -> it.state() != Supervision.State.STOPPED).isEmpty();
    if (certain || !fresh || !onlyByAbsence) {
      return stopped;
    }
    String cause =
        "Wakeline cannot find the gateway service's process, though it was active a moment ago. It has just crashed, or it runs in another container.";
    String advice = "Wait a minute and a half, and Wakeline will know which.";
    return blind(cause, advice)
        .with(
            ProcessInfo.UNKNOWN.withExternalSupervisor(
                new External(cause, advice, RestartBy.NONE)));
  }

  /** Returns whether this process has recorded its exit, and is only about to end. */
  private static boolean isExiting(ProcessPresence.Alive alive, ExitEvidence lastExit) {
    return lastExit
        .lifecycle()
        .filter(it -> it.exitCode().isPresent() && alive.pid().equals(OptionalLong.of(it.pid())))
        .isPresent();
  }

  private boolean serverSeesIt() {
    return inputs.status().filter(ServerStatus::saysRunning).isPresent();
  }

  private boolean serverMissesIt() {
    return inputs.status().isPresent() && !serverSeesIt();
  }

  /** Classifies a process that may exist though we cannot see it, as in a virtual machine. */
  private HealthReport unseen() {
    var running =
        new RunningClassifier(inputs, new ProcessPresence.Alive(OptionalLong.empty(), false));
    Assessment assessment = running.assessment();
    if (assessment.level() == HealthLevel.WEDGED && !serverSeesIt()) {
      return blind(
          "The gateway service has stopped writing its heartbeat, and its process cannot be seen from here.",
          "Run “wakeline health” in its container, or on that container's Linux host.");
    }
    if (serverMissesIt()) {
      assessment =
          assessment.withConflict(
              "The chat server says that no gateway service runs, but one is active in its home.");
    } else if (inputs.snapshot().presence() instanceof ProcessPresence.Gone) {
      assessment =
          assessment.withConflict(
              "The gateway service is reported alive, but its process cannot be seen from here.");
    }
    return running(running, assessment);
  }

  private HealthReport running(ProcessPresence.Alive alive) {
    var running = new RunningClassifier(inputs, alive);
    Assessment assessment = running.assessment();
    if (assessment.level() == HealthLevel.RUNNING && serverMissesIt()) {
      assessment =
          assessment.withConflict(
              "The chat server says that no gateway service runs, but its process exists.");
    }
    return running(running, assessment);
  }

  private HealthReport running(RunningClassifier running, Assessment assessment) {
    List<HealthEvent> events = LifecycleEvents.of(running);
    List<Evidence> evidence = new ArrayList<>(running.evidence());
    events.stream()
        .filter(it -> it.isFailure() && !inputs.isOlder(it.at(), RECENT))
        .max(Comparator.comparing(HealthEvent::at))
        .ifPresent(it -> evidence.add(inputs.evidence("an earlier start", it.text(), it.at())));
    ProcessInfo process = running.processInfo();
    if (assessment.level() == HealthLevel.WEDGED) {
      process = process.asFrozen();
    }
    // After a relaunch, the logs are all that is left of a crash or a kill.
    Optional<String> unreadable = inputs.records().unreadableLog();
    if (unreadable.isPresent() && assessment.level() == HealthLevel.RUNNING) {
      String summary =
          assessment.summary() + " But Wakeline could not detect a kill: " + unreadable.get();
      assessment =
          new Assessment(HealthLevel.UNKNOWN, summary, FIX_ACCESS, process, assessment.conflicts());
    }
    return assemble(assessment.with(process), evidence, Optional.of(running), events);
  }

  private HealthReport stopped(ExitEvidence lastExit) {
    var stopped = new StoppedClassifier(inputs, lastExit);
    Assessment assessment = stopped.assessment();
    if (serverSeesIt() && inputs.snapshot().presence() instanceof ProcessPresence.Gone) {
      assessment =
          assessment.withConflict(
              "The chat server says that a gateway service runs, but it has recorded its end.");
    }
    // Without a lifecycle record, only the exit log tells a crash from a stop by a signal.
    String unreadable = inputs.records().unreadable().get(HomeFile.EXITS);
    boolean crashed = assessment.level() == HealthLevel.CRASHED;
    if (unreadable != null && crashed && lastExit.lifecycle().isEmpty()) {
      return blind("The gateway service is not running, and " + unreadable, FIX_ACCESS);
    }
    List<Evidence> evidence = lastExit.evidence(inputs);
    List<HealthEvent> events = LifecycleEvents.of(stopped);
    return assemble(assessment.with(stopped.processInfo()), evidence, Optional.empty(), events);
  }

  private HealthReport assemble(
      Assessment assessment,
      List<Evidence> own,
      Optional<RunningClassifier> running,
      List<HealthEvent> events) {
    List<Evidence> evidence = new ArrayList<>(own);
    Optional<Instant> since = inputs.service().flatMap(Supervision.SystemService::since);
    inputs
        .supervision()
        .ifPresent(it -> evidence.add(inputs.evidence("supervisor", it.message(), since)));
    inputs
        .records()
        .unreadable()
        .forEach((file, error) -> evidence.add(new Evidence(file.path(), error)));
    var components = new ComponentClassifier(inputs, assessment.toStatus(evidence), running);
    return new HealthReport(
        inputs.snapshot().now(),
        components.statuses(),
        assessment.conflicts(),
        assessment.process(),
        events);
  }

  private HealthReport blind(String cause, String advice) {
    return HealthReport.blind(inputs.snapshot().now(), cause, advice);
  }
}
