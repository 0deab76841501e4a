package wakeline.hermes.health;

import static wakeline.health.Verdict.CRASHED;
import static wakeline.health.Verdict.MISCONFIGURED;
import static wakeline.health.Verdict.RESTARTING;
import static wakeline.health.Verdict.STARTING;
import static wakeline.health.Verdict.STOPPED;
import static wakeline.health.Verdict.UNKNOWN;
import static wakeline.health.Verdict.WATCHDOG_KILLED;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalInt;
import wakeline.health.Life;
import wakeline.health.Verdict;
import wakeline.health.Watchdog;
import wakeline.health.supervisor.Supervision;
import wakeline.health.supervisor.Supervision.Managed;

/** The verdict on a gateway whose process is gone: why it is. */
record Ended(Facts facts, Ending ending) {
  /** {@code EX_TEMPFAIL}, with which Hermes asks to be relaunched. */
  static final int RELAUNCH_ME = 75;

  /** {@code EX_CONFIG}. */
  static final int BAD_CONFIG = 78;

  private static final Duration RELAUNCH = Duration.ofMinutes(2);
  private static final String ON_PURPOSE = "It was stopped on purpose";

  Finding finding() {
    Finding own = byRecords();
    return service().map(service -> withSupervisor(own, service)).orElse(own);
  }

  Life life() {
    boolean unasked = service().filter(it -> it.state() == Supervision.State.FAILED).isPresent();
    Verdict verdict = finding().verdict();
    boolean asked = verdict == STOPPED || (verdict == WATCHDOG_KILLED && wasStopping());
    return Life.ended(at(), asked && !unasked, code());
  }

  /** A supervisor knows better what was asked for, and has its say afterwards. */
  private boolean wasStopping() {
    return service().isEmpty() && facts.wasStopping(ending.state());
  }

  /** The supervisor, unless its last news is older than the gateway's: one was started by hand. */
  private Optional<Managed> service() {
    Instant alive = ending.at().orElse(Instant.EPOCH).minus(Presence.SLACK);
    return facts
        .service()
        .filter(
            it ->
                it.pid().isPresent()
                    || it.since().map(alive::isBefore).orElse(facts.records().isBlank()));
  }

  /** The supervisor knows what was asked for, and what happens next. */
  private Finding withSupervisor(Finding own, Managed service) {
    String said = service.sentence();
    Verdict verdict = own.verdict();
    return switch (service.state()) {
      case STARTING -> new Finding(STARTING, said, "");
      case RUNNING -> despiteRunning(service);
      case MISCONFIGURED -> misconfigured();
      // A stop that takes too long ends in SIGKILL, which leaves the records of a crash.
      case STOPPED, STOPPING ->
          verdict == WATCHDOG_KILLED || verdict == MISCONFIGURED ? own : stopped(ON_PURPOSE);
      case GAVE_UP ->
          verdict == WATCHDOG_KILLED || verdict == MISCONFIGURED
              ? own
              : new Finding(
                  CRASHED, said, "Read its log and mend the cause. " + facts.advice().start());
      case RESTART_PENDING ->
          verdict == STOPPED || verdict == UNKNOWN ? new Finding(RESTARTING, said, "") : own;
      case FAILED ->
          verdict == UNKNOWN
              ? new Finding(CRASHED, said, "Read its log. " + facts.advice().start())
              : own;
      case DOWN -> own;
    };
  }

  private Finding despiteRunning(Managed service) {
    if (service.since().filter(at -> !facts.isOlder(at, RELAUNCH)).isPresent()) {
      return new Finding(STARTING, "Its service has just started.", "");
    }
    String advice = "Check that the service runs this home's gateway.";
    return new Finding(UNKNOWN, "The witnesses disagree on whether it runs.", advice)
        .against(service.sentence() + " But the process in this home's records is gone.");
  }

  private Finding byRecords() {
    if (facts.records().isBlank()) {
      return facts.status().filter(Status::saysNeverStarted).isPresent()
          ? new Finding(
              STOPPED,
              "No gateway has been started in this home, so no scheduled job or platform runs."
                  + " Chat does not need one.",
              facts.advice().firstStart() + facts.advice().install())
          : new Finding(
              UNKNOWN,
              "No gateway has left a record in this home.",
              "Check the folder and the user. A gateway that was never started leaves none.");
    }
    Optional<Watchdog> watchdog = ending.watchdog();
    if (watchdog.isPresent()) {
      return new Finding(
          WATCHDOG_KILLED, Kill.sentence(watchdog.get()) + downFor(), watchdog.get().advice());
    }
    int code = code().orElse(0);

    if (code == BAD_CONFIG || (ending.failedToStart() && code == 0)) {
      return misconfigured();
    }
    if (code == RELAUNCH_ME) {
      return restarting();
    }
    if (wasForRestart()) {
      return new Finding(
          RESTARTING,
          "A restart stopped it, and no new one has started." + downFor(),
          facts.advice().start());
    }
    if (!ending.wasOrderly()) {
      return withoutExit();
    }
    if (ending.state().filter(it -> it.source().equals(Status.ROUTE)).isPresent()
        && ending.ledger().isEmpty()) {
      return new Finding(
          UNKNOWN,
          "It is not running. This Hermes reports a crash and a stop alike, and its files"
              + " cannot be read from here.",
          Advice.READ_FILES);
    }
    return byExitCode(code);
  }

  private Finding withoutExit() {
    if (wasStopping()) {
      return stopped("It was told to stop, and ended before it had finished");
    }
    return ending.state().map(State::hasKnownWord).orElse(true)
        ? crashed()
        : new Finding(
            UNKNOWN,
            "It is not running. It last said “%s”, and Wakeline does not know whether that means a stop."
                .formatted(ending.word()),
            "Read the end of its log. " + facts.advice().start());
  }

  private boolean wasForRestart() {
    long pid = ending.state().map(State::pid).orElse(0L);
    return at().filter(at -> facts.records().stops().wasForRestart(pid, at)).isPresent();
  }

  private Finding byExitCode(int code) {
    String exception = ending.exit().map(Run.Exit::exception).orElse("");
    if (code == 0) {
      return ending.state().filter(State::restartRequested).isPresent()
          ? restarting()
          : stopped(
              code().isPresent()
                  ? ON_PURPOSE
                  : "It shut down in order, and its exit code is not on record");
    }
    // Hermes exits 1 after any SIGTERM that was not announced to it, as from an old systemd unit.
    if (code == 1
        && !ending.failedToStart()
        && exception.isEmpty()
        && ending.reason().isEmpty()
        && (ending.state().isPresent() || ending.ledger().isPresent())) {
      return stopped("It was told to stop by a signal, and exited with 1");
    }
    String cause = exception.isEmpty() ? ending.reason() : exception;
    return new Finding(
        CRASHED,
        "It failed and exited with %d%s.%s"
            .formatted(code, cause.isEmpty() ? "" : ": " + cause, downFor()),
        "Read the end of its log. " + facts.advice().start());
  }

  private Finding crashed() {
    boolean starved =
        ending.heartbeat().flatMap(Heartbeat::memory).filter(Memory::isCritical).isPresent();
    String last = at().map(at -> " It was last alive " + facts.inWords(at) + " ago.").orElse("");
    return new Finding(
        CRASHED,
        "It ended without recording a stop: it crashed or was killed, or its machine went down."
            + last,
        (starved
                ? "Memory had run out, so the kernel may have killed it. "
                : "Read the end of its log. ")
            + facts.advice().start());
  }

  private Finding misconfigured() {
    String reason =
        ending.reason().isEmpty() ? "" : ": " + ending.reason().replaceFirst("\\.$", "");
    return new Finding(
        MISCONFIGURED,
        "It refused to start" + reason + ".",
        "Mend the setting that its log names. A restart will not help before that.");
  }

  private Finding restarting() {
    return at().filter(at -> facts.isOlder(at, RELAUNCH))
        .map(
            at ->
                new Finding(
                    RESTARTING,
                    "It asked to be restarted "
                        + facts.inWords(at)
                        + " ago, and nothing has done so.",
                    facts.advice().start() + facts.advice().install()))
        .orElse(new Finding(RESTARTING, "It has exited in order to be restarted.", ""));
  }

  private Finding stopped(String how) {
    return new Finding(STOPPED, how + "." + downFor(), facts.advice().start());
  }

  private String downFor() {
    return at().map(at -> " It has been down for " + facts.inWords(at) + ".").orElse("");
  }

  private Optional<Instant> at() {
    return ending.at().or(() -> facts.service().flatMap(Managed::since));
  }

  private OptionalInt code() {
    return ending.code().isPresent()
        ? ending.code()
        : service().map(Managed::exitStatus).orElse(OptionalInt.empty());
  }
}
