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
  private static final String START = "Start it with hermes gateway start.";

  Finding finding() {
    return service().flatMap(this::bySupervisor).orElseGet(this::byRecords);
  }

  Life life() {
    boolean unasked =
        service()
            .filter(
                it ->
                    it.state() != Supervision.State.STOPPED
                        && it.state() != Supervision.State.STOPPING
                        && it.state() != Supervision.State.DOWN)
            .isPresent();
    return Life.ended(at(), finding().verdict() == STOPPED && !unasked, code());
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

  /** What only the supervisor can know. */
  private Optional<Finding> bySupervisor(Managed service) {
    String said = service.sentence();
    boolean recent = service.since().map(at -> !facts.isOlder(at, RELAUNCH)).orElse(false);
    boolean explained = ending.wasOrderly() || ending.watchdog().isPresent();
    return Optional.ofNullable(
        switch (service.state()) {
          case STARTING -> new Finding(STARTING, said, "");
          case RUNNING ->
              recent
                  ? new Finding(STARTING, "Its service has just started.", "")
                  : new Finding(
                          UNKNOWN,
                          "The witnesses disagree on whether it runs.",
                          "Check that the service runs this home's gateway.")
                      .against(said + " But the process in this home's records is gone.");
          case MISCONFIGURED -> misconfigured();
          // A stop that takes too long ends in SIGKILL, which leaves the records of a crash.
          case STOPPED, STOPPING ->
              (ending.wasOrderly() && code().orElse(0) != 1)
                      || ending.watchdog().isPresent()
                      || ending.word().equals("startup_failed")
                  ? null
                  : stopped("It was stopped on purpose");
          case GAVE_UP ->
              ending.watchdog().isPresent()
                  ? null
                  : new Finding(CRASHED, said, "Read its log, mend the cause, and start it again.");
          case RESTART_PENDING ->
              explained && byRecords().verdict() == STOPPED
                  ? new Finding(RESTARTING, said, "")
                  : null;
          case FAILED, DOWN ->
              facts.records().isBlank()
                  ? new Finding(
                      service.state() == Supervision.State.DOWN ? UNKNOWN : CRASHED,
                      said,
                      "Read its journal.")
                  : null;
        });
  }

  private Finding byRecords() {
    if (facts.records().isBlank()) {
      return facts.status().filter(Status::saysNeverStarted).isPresent()
          ? new Finding(
              STOPPED,
              "No gateway has been started in this home, so no scheduled job or platform runs. Chat does not need one.",
              "To have one, run hermes gateway install.")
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
    boolean failedToStart = ending.word().equals("startup_failed");
    if (code == BAD_CONFIG || (failedToStart && code == 0)) {
      return misconfigured();
    }
    if (code == RELAUNCH_ME) {
      return restarting();
    }
    if (!ending.wasOrderly()) {
      return crashed();
    }
    if (ending.state().filter(it -> it.source().equals(Status.ROUTE)).isPresent()
        && ending.ledger().isEmpty()) {
      return new Finding(
          UNKNOWN,
          "It is not running. This Hermes reports a crash and a stop alike, and its files cannot be read from here.",
          "Connect over SSH to read them.");
    }
    String exception = ending.exit().map(Run.Exit::exception).orElse("");
    if (code == 0) {
      return ending.state().filter(State::restartRequested).isPresent()
          ? restarting()
          : stopped("It was stopped on purpose");
    }
    // Hermes exits 1 after any SIGTERM that was not announced to it, as from an old systemd unit.
    if (code == 1
        && !failedToStart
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
        "Read the end of its log. " + START);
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
            + START);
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
                    START + " With hermes gateway install it comes back by itself."))
        .orElse(new Finding(RESTARTING, "It has exited in order to be restarted.", ""));
  }

  private Finding stopped(String how) {
    return new Finding(STOPPED, how + "." + downFor(), START);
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
