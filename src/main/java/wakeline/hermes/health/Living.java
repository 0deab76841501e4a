package wakeline.hermes.health;

import static wakeline.health.Verdict.DEGRADED;
import static wakeline.health.Verdict.RUNNING;
import static wakeline.health.Verdict.STARTING;
import static wakeline.health.Verdict.UNKNOWN;
import static wakeline.health.Verdict.WEDGED;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import wakeline.health.Evidence;
import wakeline.health.Life;
import wakeline.hermes.health.Sight.Tick;
import wakeline.loop.Durations;

/** The verdict on a gateway whose process exists: whether its loop turns, by Hermes's own rule. */
record Living(Facts facts, Presence.Alive process) {
  /** Three heartbeats. */
  static final Duration STALE = Duration.ofSeconds(90);

  /** The startup watchdog's default, with all its extensions. */
  private static final Duration LONGEST_START = Duration.ofMinutes(20);

  Finding finding() {
    if (process.suspended()) {
      return new Finding(
          WEDGED,
          "Its process is suspended, as by SIGSTOP or Ctrl-Z.",
          "Continue it with “fg” in its terminal or with “kill -CONT”. "
              + facts.advice().restart());
    }
    String word = state().map(State::word).orElse("");
    if (isStarting()) {
      return startedAt()
          .filter(at -> facts.isOlder(at, LONGEST_START))
          .map(
              at ->
                  new Finding(
                      WEDGED, "It has been starting for " + facts.inWords(at) + ".", restart()))
          .orElse(new Finding(STARTING, "It is starting.", ""));
    }
    Finding loop = heartbeat().map(this::byHeartbeat).orElseGet(this::withoutHeartbeat);
    if (loop.verdict() != RUNNING || word.equals("running") || word.isEmpty()) {
      return loop;
    }
    String reason =
        state()
            .map(State::reason)
            .filter(it -> !it.isEmpty())
            .map(it -> " (" + it + ")")
            .orElse("");
    return word.equals("degraded")
        ? new Finding(
            DEGRADED,
            "It is serving, and calls itself degraded" + reason + ".",
            "Look at its platforms and its log.")
        : new Finding(
            DEGRADED,
            (word.equals("draining") || word.equals("stopped")
                    ? "It is shutting down"
                    : "It says “" + word + "”")
                + reason
                + ".",
            "");
  }

  /** The state says "running" well before the first heartbeat, or the first tick, is written. */
  private boolean isStarting() {
    if (state().filter(it -> it.word().equals("starting")).isPresent()) {
      return true;
    }
    return run()
        .map(Run::startedAt)
        .filter(at -> state().isEmpty() || !facts.isOlder(at, Presence.IMPORTS))
        .filter(at -> heartbeat().isEmpty() && !(isBeforeHeartbeats() && hasTickedSince(at)))
        .isPresent();
  }

  private boolean hasTickedSince(Instant time) {
    return facts.records().ticked().filter(time::isBefore).isPresent();
  }

  private boolean isBeforeHeartbeats() {
    return facts.records().ledger().isEmpty() && !facts.records().found().contains(HomeFile.STARTS);
  }

  private Finding byHeartbeat(Heartbeat beat) {
    Tick tick = facts.sight().tick();
    String age = facts.inWords(beat.at());
    boolean stale = facts.isOlder(beat.at(), STALE);
    if (tick == Tick.ANSWERED) {
      var running = new Finding(RUNNING, "Its loop answers.", "");
      return stale && !facts.justWoke(STALE)
          ? running.against(
              "The loop answers, but its heartbeat is "
                  + age
                  + " old. Its disk may be slow or full.")
          : running;
    }
    if (beat.at().isAfter(facts.sight().now().plus(STALE))) {
      return new Finding(
          UNKNOWN, "Its heartbeat is dated in the future.", "Check that machine's clock.");
    }
    if (stale && facts.justWoke(STALE)) {
      return new Finding(
          STARTING, "This computer has just woken, and no heartbeat is due yet.", "");
    }
    if (!stale) {
      return tick == Tick.SILENT
          ? new Finding(
                  UNKNOWN,
                  "Its loop does not answer, and may only be busy.",
                  "It counts as wedged once its heartbeat is " + Durations.format(STALE) + " old.")
              .against("The heartbeat is fresh, but the loop does not answer.")
          : fresh();
    }
    if (!beat.tickSocket().orElse(true)) {
      return new Finding(
          UNKNOWN,
          "Its heartbeat is stale, at " + age + ", and it has no socket to ask its loop by.",
          "Look at the end of its log.");
    }
    String doubt =
        tick == Tick.SILENT || beat.tickSocket().isEmpty()
            ? ""
            : " The loop itself cannot be asked from here.";
    return new Finding(
        WEDGED,
        "Its process exists, but its heartbeat is stale: none for " + age + "." + doubt,
        restart());
  }

  private Finding fresh() {
    var running = new Finding(RUNNING, "Its heartbeat is fresh.", "");
    return staleState()
        .map(
            age ->
                running.against(
                    "The heartbeat is fresh, but the server says that the state file is "
                        + age
                        + " old."))
        .orElse(running);
  }

  private Finding withoutHeartbeat() {
    Records records = facts.records();
    Optional<String> staleState = staleState();
    if (staleState.isPresent()) {
      return new Finding(
          WEDGED, "Its state is stale: not refreshed for " + staleState.get() + ".", restart());
    }
    if (records.heartbeat().isPresent()) {
      return new Finding(
              UNKNOWN,
              "The heartbeat belongs to another process.",
              "Check that only one gateway uses this home.")
          .against(
              "The gateway has pid %d, but the heartbeat is from pid %d."
                  .formatted(process.pid().orElse(0), records.heartbeat().get().pid()));
    }
    if (!isBeforeHeartbeats() || records.ticked().isEmpty()) {
      return new Finding(
          UNKNOWN,
          "Its process exists, but there is no heartbeat to tell a working loop from a frozen one.",
          records.found().isEmpty() ? Advice.READ_FILES : "Check that it can write to its home.");
    }
    Instant ticked = records.ticked().get();
    String caveat =
        " This Hermes is too old to write a heartbeat, so its loop itself cannot be seen.";
    return facts.isOlder(ticked, SideRows.STALE_TICK) && !facts.justWoke(SideRows.STALE_TICK)
        ? new Finding(
            WEDGED,
            "Its scheduler has not ticked for " + facts.inWords(ticked) + "." + caveat,
            restart())
        : new Finding(RUNNING, "Its scheduler ticks." + caveat, "Update Hermes.");
  }

  List<Evidence> evidence() {
    List<Evidence> all = new ArrayList<>();
    Tick tick = facts.sight().tick();
    if (tick == Tick.ANSWERED) {
      all.add(new Evidence("tick socket", "The loop answered.", Duration.ZERO));
    } else if (tick == Tick.SILENT) {
      all.add(new Evidence("tick socket", "No answer in three tries."));
    }
    heartbeat()
        .ifPresent(it -> all.add(facts.evidence(it.source(), "The last heartbeat.", it.at())));
    String who = process.pid().isPresent() ? "Process " + process.pid().getAsLong() : "The process";
    String upFor = startedAt().map(at -> ", up for " + facts.inWords(at)).orElse("");
    all.add(
        new Evidence(
            "process", who + (process.suspended() ? " is suspended" : " exists") + upFor + "."));
    state()
        .ifPresent(
            it ->
                all.add(facts.evidence(it.source(), "It last said “" + it.word() + "”.", it.at())));
    return all;
  }

  Life life() {
    // A supervisor's own restart leaves the same marks as a stop, and it knows which was meant.
    boolean supervised = facts.service().filter(it -> it.pid().isPresent()).isPresent();
    return !supervised && facts.wasStopping(state()) ? running().toldToStop() : running();
  }

  private String restart() {
    return "The end of its log may show what it was doing. " + facts.advice().restart();
  }

  /** The boot id stands on the heartbeat's start time, the one mark that every way in can read. */
  private Life running() {
    return Life.alive(
        heartbeat()
            .flatMap(Heartbeat::startedAt)
            .or(() -> facts.records().heartbeat().isEmpty() ? startedAt() : Optional.empty())
            .map(Instant::toString),
        process.pid(),
        startedAt(),
        state().map(State::agents).filter(OptionalLong::isPresent).map(it -> it.getAsLong() > 0));
  }

  Optional<Run> run() {
    return facts.records().runOf(pid()).filter(run -> run.exit().isEmpty());
  }

  Optional<Heartbeat> heartbeat() {
    return facts.records().heartbeat().filter(it -> isOwn(it.pid(), Optional.of(it.at())));
  }

  Optional<State> state() {
    return facts.records().state().filter(it -> isOwn(it.pid(), it.at()));
  }

  Optional<Instant> startedAt() {
    return run()
        .map(Run::startedAt)
        .or(() -> heartbeat().flatMap(Heartbeat::startedAt))
        .or(
            () ->
                facts
                    .records()
                    .ledger()
                    .filter(it -> isOwn(it.pid(), it.at()))
                    .flatMap(Ledger::startedAt));
  }

  /** A container gives each gateway the same pid, so a record must also be newer than the start. */
  private boolean isOwn(long writer, Optional<Instant> written) {
    boolean earlier = run().flatMap(run -> written.map(run.startedAt()::isAfter)).orElse(false);
    return (writer == pid() || writer == 0 || pid() == 0) && !earlier;
  }

  private long pid() {
    return process.pid().orElseGet(() -> facts.records().state().map(State::pid).orElse(0L));
  }

  private Optional<String> staleState() {
    return facts.status().stream()
        .flatMapToLong(status -> status.staleSeconds().stream())
        .mapToObj(seconds -> Durations.format(Duration.ofSeconds(seconds)))
        .findFirst();
  }
}
