package wakeline.hermes.health;

import static wakeline.health.HealthLevel.DEGRADED;
import static wakeline.health.HealthLevel.RUNNING;
import static wakeline.health.HealthLevel.STARTING;
import static wakeline.health.HealthLevel.UNKNOWN;
import static wakeline.health.HealthLevel.WEDGED;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.Assessment;
import wakeline.health.Evidence;
import wakeline.health.ProcessInfo;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.HomeSnapshot.Tick;
import wakeline.hermes.health.evidence.LifecycleRecord;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.StateRecord;
import wakeline.loop.Durations;

/** Classifies a gateway whose process exists, by Hermes's own rule for a responsive loop. */
record RunningClassifier(HermesHealthInputs inputs, ProcessPresence.Alive process) {
  /** This is the startup watchdog's default, with all its extensions. */
  private static final Duration START_TIMEOUT = Duration.ofMinutes(20);

  Assessment assessment() {
    if (process.suspended()) {
      return new Assessment(
          WEDGED,
          "The gateway service's process is suspended, as by SIGSTOP or Ctrl-Z.",
          "Continue it with “fg” in its terminal or with “kill -CONT”. "
              + inputs.advice().restart());
    }
    String phase = state().map(StateRecord::phase).orElse("");
    if (isStarting()) {
      Optional<Instant> overdue = startedAt().filter(at -> inputs.isOlder(at, START_TIMEOUT));
      return overdue.isPresent()
          ? wedged(
              "The gateway service has been starting for " + inputs.formatAge(overdue.get()) + ".")
          : new Assessment(STARTING, "The gateway service is starting.", "");
    }
    Assessment loop = heartbeat().map(this::byHeartbeat).orElseGet(this::withoutHeartbeat);
    if (loop.level() != RUNNING) {
      return loop;
    }
    String reason = state().map(StateRecord::reason).orElse("");
    String end = reason.isEmpty() ? "." : " (" + reason + ").";
    return switch (phase) {
      case "running", "" -> loop;
      case "degraded" ->
          new Assessment(
              DEGRADED,
              "The gateway service is running, but reports itself as degraded" + end,
              "Check your bots, and read the log named “gateway”.");
      case "draining", "stopped" ->
          new Assessment(DEGRADED, "The gateway service is shutting down" + end, "");
      default ->
          new Assessment(
              DEGRADED, "The gateway service gives its state as “" + phase + "”" + end, "");
    };
  }

  /** The state says "running" well before the first heartbeat, or the first tick, is written. */
  private boolean isStarting() {
    if (state().filter(it -> it.phase().equals("starting")).isPresent()) {
      return true;
    }
    return run()
        .map(GatewayRun::startedAt)
        .filter(at -> state().isEmpty() || !inputs.isOlder(at, ProcessPresence.MAX_IMPORT_TIME))
        .filter(at -> heartbeat().isEmpty() && !(isBeforeHeartbeats() && hasTickedSince(at)))
        .isPresent();
  }

  private boolean hasTickedSince(Instant time) {
    return inputs.records().ticked().filter(time::isBefore).isPresent();
  }

  private boolean isBeforeHeartbeats() {
    return inputs.records().lifecycle().isEmpty()
        && !inputs.records().found().contains(HomeFile.STARTS);
  }

  private Assessment byHeartbeat(Heartbeat heartbeat) {
    Tick tick = inputs.snapshot().tick();
    String age = inputs.formatAge(heartbeat.at());
    boolean stale = inputs.isOlder(heartbeat.at(), Heartbeat.MAX_AGE);
    if (tick == Tick.ANSWERED) {
      var running = new Assessment(RUNNING, "The gateway service is running and responds.", "");
      String conflict =
          "The gateway service responds, but its heartbeat is "
              + age
              + " old. Its disk may be slow or full.";
      return stale && !inputs.justWoke(Heartbeat.MAX_AGE)
          ? running.withConflict(conflict)
          : running;
    }
    if (heartbeat.at().isAfter(inputs.snapshot().now().plus(Heartbeat.MAX_AGE))) {
      return new Assessment(
          UNKNOWN,
          "The gateway service's heartbeat is dated in the future.",
          "Check the clock of the gateway's machine.");
    }
    if (stale && inputs.justWoke(Heartbeat.MAX_AGE)) {
      return new Assessment(
          STARTING,
          "This computer has just woken, and the gateway service has not reported yet.",
          "");
    }
    if (!stale && tick == Tick.SILENT) {
      String advice =
          "Wait a moment. Wakeline calls it frozen once its heartbeat is "
              + Durations.format(Heartbeat.MAX_AGE)
              + " old.";
      return new Assessment(
              UNKNOWN, "The gateway service does not respond, but it may only be busy.", advice)
          .withConflict("The gateway service's heartbeat is fresh, but it does not respond.");
    }
    if (!stale) {
      var running =
          new Assessment(
              RUNNING, "The gateway service is running, and its heartbeat is fresh.", "");
      String conflict =
          "The heartbeat is fresh, but the chat server says that the state file is %s old.";
      return staleState().map(conflict::formatted).map(running::withConflict).orElse(running);
    }
    if (!heartbeat.tickSocket().orElse(true)) {
      return new Assessment(
          UNKNOWN,
          "The gateway service's heartbeat is stale, at "
              + age
              + ", and Wakeline has no other way to ask whether it responds.",
          "Read the end of the log named “gateway”.");
    }
    String doubt =
        tick == Tick.SILENT || heartbeat.tickSocket().isEmpty()
            ? ""
            : " Wakeline cannot ask it directly over this connection.";
    return wedged(
        "The gateway service is frozen. Its process exists, but it has written no heartbeat for "
            + age
            + "."
            + doubt);
  }

  private Assessment withoutHeartbeat() {
    HomeRecords records = inputs.records();
    Optional<String> staleState = staleState();
    if (staleState.isPresent()) {
      return wedged(
          "The gateway service is frozen. It has not updated its state for "
              + staleState.get()
              + ".");
    }
    if (records.heartbeat().isPresent()) {
      return new Assessment(
              UNKNOWN,
              "Wakeline cannot tell whether the gateway service responds, because the heartbeat belongs to another process.",
              "Check that only one gateway service uses this home.")
          .withConflict(
              "The gateway service has pid %d, but the heartbeat is from pid %d."
                  .formatted(process.pid().orElse(0), records.heartbeat().get().pid()));
    }
    if (!isBeforeHeartbeats() || records.ticked().isEmpty()) {
      return new Assessment(
          UNKNOWN,
          "The gateway service's process exists, but with no heartbeat Wakeline cannot tell whether it is frozen.",
          records.found().isEmpty()
              ? RestartAdvice.READ_FILES
              : "Check that the gateway service can write to its home.");
    }
    Instant ticked = records.ticked().get();
    String caveat = " This Hermes is too old to write a heartbeat, so Wakeline can miss a freeze.";
    return inputs.isOlder(ticked, ComponentClassifier.STALE_TICK)
            && !inputs.justWoke(ComponentClassifier.STALE_TICK)
        ? wedged(
            "The gateway service has not checked for due jobs for "
                + inputs.formatAge(ticked)
                + "."
                + caveat)
        : new Assessment(
            RUNNING,
            "The gateway service is running, and checks for due jobs." + caveat,
            "Update Hermes.");
  }

  List<Evidence> evidence() {
    List<Evidence> all = new ArrayList<>();
    Tick tick = inputs.snapshot().tick();
    if (tick == Tick.ANSWERED) {
      all.add(new Evidence("tick socket", "The gateway service responded.", Duration.ZERO));
    } else if (tick == Tick.SILENT) {
      all.add(new Evidence("tick socket", "The gateway service did not respond in three tries."));
    }
    heartbeat()
        .ifPresent(
            it ->
                all.add(
                    inputs.evidence(
                        it.source(),
                        "The gateway service last wrote its heartbeat, a regular sign of life.",
                        it.at())));
    String who = process.pid().isPresent() ? "Process " + process.pid().getAsLong() : "The process";
    String upFor = startedAt().map(at -> ", up for " + inputs.formatAge(at)).orElse("");
    all.add(
        new Evidence(
            "process", who + (process.suspended() ? " is suspended" : " exists") + upFor + "."));
    state().map(inputs::evidence).ifPresent(all::add);
    return all;
  }

  ProcessInfo processInfo() {
    // A supervisor's restart leaves the same records as a stop, so its own state decides.
    boolean supervised = inputs.service().filter(it -> it.pid().isPresent()).isPresent();
    return !supervised && inputs.wasStopping(state()) ? running().asStopping() : running();
  }

  private Assessment wedged(String summary) {
    String advice =
        "The end of the log named “gateway” may show what it was doing. "
            + inputs.advice().restart();
    return new Assessment(WEDGED, summary, advice);
  }

  /** The boot id is the heartbeat's start time, which is the same locally, over SSH and by REST. */
  private ProcessInfo running() {
    return ProcessInfo.alive(
        heartbeat()
            .flatMap(Heartbeat::startedAt)
            .or(() -> inputs.records().heartbeat().isEmpty() ? startedAt() : Optional.empty())
            .map(Instant::toString),
        process.pid(),
        startedAt(),
        state().flatMap(StateRecord::working));
  }

  Optional<GatewayRun> run() {
    return inputs.records().runOf(pid()).filter(run -> run.exit().isEmpty());
  }

  Optional<Heartbeat> heartbeat() {
    return inputs.records().heartbeat().filter(it -> isOwn(it.pid(), Optional.of(it.at())));
  }

  Optional<StateRecord> state() {
    return inputs.records().state().filter(it -> isOwn(it.pid(), it.at()));
  }

  Optional<Instant> startedAt() {
    Optional<LifecycleRecord> lifecycle =
        inputs.records().lifecycle().filter(it -> isOwn(it.pid(), it.at()));
    return run()
        .map(GatewayRun::startedAt)
        .or(() -> heartbeat().flatMap(Heartbeat::startedAt))
        .or(() -> lifecycle.flatMap(LifecycleRecord::startedAt));
  }

  /** A container gives each gateway the same pid, so a record must also be newer than the start. */
  private boolean isOwn(long writer, Optional<Instant> written) {
    boolean earlier = run().flatMap(run -> written.map(run.startedAt()::isAfter)).orElse(false);
    return (writer == pid() || writer == 0 || pid() == 0) && !earlier;
  }

  private long pid() {
    return process.pid().orElseGet(() -> inputs.records().state().map(StateRecord::pid).orElse(0L));
  }

  private Optional<String> staleState() {
    return inputs.status().stream()
        .flatMapToLong(status -> status.staleSeconds().stream())
        .mapToObj(seconds -> Durations.format(Duration.ofSeconds(seconds)))
        .findFirst();
  }
}
