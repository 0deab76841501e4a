package wakeline.hermes.health;

import static wakeline.health.HealthLevel.CRASHED;
import static wakeline.health.HealthLevel.MISCONFIGURED;
import static wakeline.health.HealthLevel.RESTARTING;
import static wakeline.health.HealthLevel.STARTING;
import static wakeline.health.HealthLevel.STOPPED;
import static wakeline.health.HealthLevel.UNKNOWN;
import static wakeline.health.HealthLevel.WATCHDOG_KILLED;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.Assessment;
import wakeline.health.HealthLevel;
import wakeline.health.ProcessInfo;
import wakeline.health.WatchdogKind;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.SystemService;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.MemoryUsage;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.health.evidence.StateRecord;
import wakeline.hermes.health.evidence.WatchdogKill;

/** Works out why a gateway's process is gone. */
record StoppedClassifier(HermesHealthInputs inputs, ExitEvidence lastExit) {
  /** Hermes exits with {@code EX_TEMPFAIL} to ask for a relaunch. */
  static final int EXIT_RESTART = 75;

  /** Hermes exits with {@code EX_CONFIG} if its configuration is invalid. */
  static final int EXIT_BAD_CONFIG = 78;

  private static final Duration RELAUNCH_TIMEOUT = Duration.ofMinutes(2);
  private static final String ON_PURPOSE = "The gateway service was stopped on purpose";

  Assessment assessment() {
    Assessment own = byRecords();
    return service().map(service -> withSupervisor(own, service)).orElse(own);
  }

  ProcessInfo processInfo() {
    if (wasNeverStarted() && !isSupervised()) {
      return ProcessInfo.NEVER_STARTED;
    }
    boolean unasked = service().filter(it -> it.state() == Supervision.State.FAILED).isPresent();
    HealthLevel level = assessment().level();
    boolean asked = level == STOPPED || (level == WATCHDOG_KILLED && wasStopping());
    return ProcessInfo.ended(at(), asked && !unasked, code());
  }

  /** Blank records alone could also be those of a wrong folder, so the server has to agree. */
  private boolean wasNeverStarted() {
    return inputs.records().isBlank()
        && inputs.status().filter(ServerStatus::saysNeverStarted).isPresent();
  }

  private boolean isSupervised() {
    return inputs
        .supervision()
        .filter(it -> it instanceof SystemService || it instanceof Supervision.External)
        .isPresent();
  }

  /** If there is a service, {@link #withSupervisor} decides this instead. */
  private boolean wasStopping() {
    return service().isEmpty() && inputs.wasStopping(lastExit.state());
  }

  /** Returns the service, unless the gateway ran later than it did, and so was started by hand. */
  private Optional<SystemService> service() {
    Instant alive = lastExit.at().orElse(Instant.EPOCH).minus(ProcessPresence.CLOCK_TOLERANCE);
    return inputs
        .service()
        .filter(
            it ->
                it.pid().isPresent()
                    || it.since().map(alive::isBefore).orElse(inputs.records().isBlank()));
  }

  /** The supervisor knows what was asked for, and what happens next. */
  private Assessment withSupervisor(Assessment own, SystemService service) {
    String message = service.message();
    HealthLevel level = own.level();
    return switch (service.state()) {
      case STARTING -> new Assessment(STARTING, message, "");
      case RUNNING -> despiteRunning(service);
      case MISCONFIGURED -> misconfigured();
      // A stop that takes too long ends in SIGKILL, which leaves the records of a crash.
      case STOPPED, STOPPING ->
          level == WATCHDOG_KILLED || level == MISCONFIGURED ? own : stopped(ON_PURPOSE);
      case GAVE_UP ->
          level == WATCHDOG_KILLED || level == MISCONFIGURED
              ? own
              : new Assessment(
                  CRASHED,
                  message,
                  "Read the log named “gateway” and fix the cause. " + inputs.advice().start());
      case RESTART_PENDING ->
          level == STOPPED || level == UNKNOWN ? new Assessment(RESTARTING, message, "") : own;
      case FAILED ->
          level == UNKNOWN
              ? new Assessment(
                  CRASHED, message, "Read the log named “gateway”. " + inputs.advice().start())
              : own;
      case STOPPED_OR_FAILED -> own;
    };
  }

  private Assessment despiteRunning(SystemService service) {
    if (inputs.isWithin(service.since(), RELAUNCH_TIMEOUT)) {
      return new Assessment(STARTING, "The gateway service has just been started.", "");
    }
    String advice = "Check that the system service runs this home's gateway service.";
    return new Assessment(
            UNKNOWN,
            "The service manager and Hermes's files disagree about whether the gateway service is running.",
            advice)
        .withConflict(service.message() + " But the process in this home's records is gone.");
  }

  private Assessment byRecords() {
    if (inputs.records().isBlank()) {
      return wasNeverStarted()
          ? new Assessment(
              STOPPED,
              "No gateway service has ever been started here. Bots and scheduled jobs need one, but chat does not.",
              inputs.advice().firstStart() + inputs.advice().install())
          : new Assessment(
              UNKNOWN,
              "Wakeline cannot tell whether a gateway service is set up, because none has left a record in this Hermes folder.",
              "Check the folder and the user. A gateway service that was never started leaves none.");
    }
    Optional<WatchdogKind> watchdog = lastExit.watchdog();
    if (watchdog.isPresent()) {
      return new Assessment(
          WATCHDOG_KILLED,
          WatchdogKill.message(watchdog.get()) + downFor(),
          watchdog.get().advice());
    }
    int code = code().orElse(0);

    if (code == EXIT_BAD_CONFIG || (lastExit.failedToStart() && code == 0)) {
      return misconfigured();
    }
    if (code == EXIT_RESTART) {
      return restarting();
    }
    if (wasForRestart()) {
      return new Assessment(
          RESTARTING,
          "A restart stopped the gateway service, and no new one has started." + downFor(),
          inputs.advice().start());
    }
    if (!lastExit.wasOrderly()) {
      return withoutExit();
    }
    if (lastExit.state().filter(it -> it.source().equals(ServerStatus.ROUTE)).isPresent()
        && lastExit.lifecycle().isEmpty()) {
      return new Assessment(
          UNKNOWN,
          "The gateway service is not running. This Hermes reports a crash and a stop alike, and its files"
              + " cannot be read from here.",
          RestartAdvice.READ_FILES);
    }
    return byExitCode(code);
  }

  private Assessment withoutExit() {
    if (wasStopping()) {
      return stopped("The gateway service was told to stop, and ended before it had finished");
    }
    return lastExit.state().map(StateRecord::hasKnownPhase).orElse(true)
        ? crashed()
        : new Assessment(
            UNKNOWN,
            "The gateway service is not running. It last gave its state as “%s”, and Wakeline does not know whether that means a stop."
                .formatted(lastExit.phase()),
            "Read the end of the log named “gateway”. " + inputs.advice().start());
  }

  private boolean wasForRestart() {
    long pid = lastExit.state().map(StateRecord::pid).orElse(0L);
    return at().filter(at -> inputs.records().stops().wasForRestart(pid, at)).isPresent();
  }

  private Assessment byExitCode(int code) {
    String exception = lastExit.exit().map(GatewayRun.Exit::exception).orElse("");
    if (code == 0) {
      return lastExit.state().filter(StateRecord::restartRequested).isPresent()
          ? restarting()
          : stopped(
              code().isPresent()
                  ? ON_PURPOSE
                  : "The gateway service shut down normally, and its exit code is not on record");
    }
    // Hermes exits 1 after any SIGTERM that was not announced to it, as from an old systemd unit.
    if (code == 1
        && !lastExit.failedToStart()
        && exception.isEmpty()
        && lastExit.reason().isEmpty()
        && (lastExit.state().isPresent() || lastExit.lifecycle().isPresent())) {
      return stopped("The gateway service was told to stop by a signal, and exited with code 1");
    }
    String cause = exception.isEmpty() ? lastExit.reason() : exception;
    return new Assessment(
        CRASHED,
        "The gateway service failed and exited with code %d%s.%s"
            .formatted(code, cause.isEmpty() ? "" : ": " + cause, downFor()),
        "Read the end of the log named “gateway”. " + inputs.advice().start());
  }

  private Assessment crashed() {
    boolean starved =
        lastExit.heartbeat().flatMap(Heartbeat::memory).filter(MemoryUsage::isCritical).isPresent();
    String last = at().map(at -> " It was last alive " + inputs.formatAge(at) + " ago.").orElse("");
    return new Assessment(
        CRASHED,
        "The gateway service ended without recording a stop: it crashed or was killed, or its machine went down."
            + last,
        (starved
                ? "Memory had run out, so the kernel may have killed it. "
                : "Read the end of the log named “gateway”. ")
            + inputs.advice().start());
  }

  private Assessment misconfigured() {
    String reason =
        lastExit.reason().isEmpty() ? "" : ": " + lastExit.reason().replaceFirst("\\.$", "");
    return new Assessment(
        MISCONFIGURED,
        "The gateway service refused to start" + reason + ".",
        "Fix the setting that the log named “gateway” points to. A restart will not help before that.");
  }

  private Assessment restarting() {
    if (at().isEmpty() || inputs.isWithin(at(), RELAUNCH_TIMEOUT)) {
      return new Assessment(
          RESTARTING, "The gateway service has exited in order to be restarted.", "");
    }
    String ago = inputs.formatAge(at().orElseThrow());
    return new Assessment(
        RESTARTING,
        "The gateway service asked to be restarted " + ago + " ago, and nothing has done so.",
        inputs.advice().start() + inputs.advice().install());
  }

  private Assessment stopped(String how) {
    return new Assessment(STOPPED, how + "." + downFor(), inputs.advice().start());
  }

  private String downFor() {
    return at().map(at -> " It has been down for " + inputs.formatAge(at) + ".").orElse("");
  }

  private Optional<Instant> at() {
    return lastExit.at().or(() -> inputs.service().flatMap(SystemService::since));
  }

  private OptionalInt code() {
    return lastExit.code().isPresent()
        ? lastExit.code()
        : service().map(SystemService::exitStatus).orElse(OptionalInt.empty());
  }
}
