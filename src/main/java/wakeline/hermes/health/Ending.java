package wakeline.hermes.health;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import wakeline.health.Evidence;
import wakeline.health.Watchdog;

/** What the last gateway's records say of its end. Those of earlier ones are left out. */
record Ending(
    Optional<Run> run,
    Optional<State> state,
    Optional<Ledger> ledger,
    Optional<Heartbeat> heartbeat,
    Optional<Kill> kill) {

  static Ending of(Facts facts) {
    Records records = facts.records();
    Optional<Run> late = records.lateRun();
    long pid = late.map(Run::pid).orElseGet(() -> lastWriter(records));
    Optional<Run> run = late.or(() -> records.runOf(pid));
    Optional<State> state = records.state().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<Ledger> ledger = records.ledger().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<Heartbeat> beat = records.heartbeat().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<Instant> alive =
        beat.map(Heartbeat::at)
            .or(() -> run.map(Run::startedAt))
            .or(() -> ledger.flatMap(Ledger::startedAt));
    Optional<Kill> kill =
        facts.kills().stream()
            .filter(it -> it.pid() == pid || it.pid() == 0)
            .filter(it -> alive.map(at -> !it.at().plus(Presence.SLACK).isBefore(at)).orElse(false))
            .findFirst();
    return new Ending(run, state, ledger, beat, kill);
  }

  private static long lastWriter(Records records) {
    record Mark(long pid, Optional<Instant> at) {}
    return Stream.of(
            records.ledger().map(it -> new Mark(it.pid(), it.at())),
            records.state().map(it -> new Mark(it.pid(), it.at())),
            records.heartbeat().map(it -> new Mark(it.pid(), Optional.of(it.at()))))
        .flatMap(Optional::stream)
        .max(Comparator.comparing(mark -> mark.at().orElse(Instant.MIN)))
        .map(Mark::pid)
        .orElse(0L);
  }

  /** When it ended, or else when it was last known to be alive. */
  Optional<Instant> at() {
    return Stream.of(
            exit().map(Run.Exit::at),
            kill.map(Kill::at),
            ledger.flatMap(Ledger::at),
            state.flatMap(State::at),
            heartbeat.map(Heartbeat::at),
            run.map(Run::startedAt))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  Optional<Instant> startedAt() {
    return run.map(Run::startedAt)
        .or(() -> heartbeat.flatMap(Heartbeat::startedAt))
        .or(() -> ledger.flatMap(Ledger::startedAt));
  }

  Optional<Run.Exit> exit() {
    return run.flatMap(Run::exit);
  }

  OptionalInt code() {
    return ledger
        .map(Ledger::exitCode)
        .filter(OptionalInt::isPresent)
        .or(() -> exit().map(it -> OptionalInt.of(it.code())))
        .orElse(OptionalInt.empty());
  }

  Optional<Watchdog> watchdog() {
    return Kill.named(ledger.map(Ledger::reason).orElse(""))
        .or(() -> Kill.named(reason()))
        .or(() -> kill.map(Kill::by));
  }

  String word() {
    return state.map(State::word).orElse("");
  }

  boolean failedToStart() {
    return word().equals("startup_failed");
  }

  String reason() {
    return state.map(State::reason).orElse("");
  }

  /** The ledger has the last word: the state says "stopped" before the process has finished. */
  boolean wasOrderly() {
    return exit().isPresent() || ledger.map(Ledger::exited).orElse(word().equals("stopped"));
  }

  List<Evidence> evidence(Facts facts) {
    return Stream.of(
            kill.map(
                it -> facts.evidence(it.source(), "The " + it.by().title() + " fired.", it.at())),
            ledger.map(it -> facts.evidence(it.source(), sentence(it), it.at())),
            exit()
                .map(
                    it ->
                        facts.evidence(
                            HomeFile.EXITS.path(), "It exited with " + it.code() + ".", it.at())),
            heartbeat.map(it -> facts.evidence(it.source(), sentence(it), it.at())),
            state.map(
                it -> facts.evidence(it.source(), "It last said “" + it.word() + "”.", it.at())),
            Optional.of(new Evidence("process", "No process of this gateway was found.")))
        .flatMap(Optional::stream)
        .toList();
  }

  private static String sentence(Ledger ledger) {
    if (!ledger.exited()) {
      return "A start is recorded, and no exit.";
    }
    return ledger.exitCode().isPresent()
        ? "Exit %d is recorded, as %s.".formatted(ledger.exitCode().getAsInt(), ledger.reason())
        : "An exit is recorded.";
  }

  private static String sentence(Heartbeat beat) {
    return "The last heartbeat" + beat.memory().map(it -> ": " + it.sentence()).orElse(".");
  }
}
