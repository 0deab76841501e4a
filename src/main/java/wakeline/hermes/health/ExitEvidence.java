package wakeline.hermes.health;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import wakeline.health.Evidence;
import wakeline.health.WatchdogKind;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.LifecycleRecord;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.StateRecord;
import wakeline.hermes.health.evidence.WatchdogKill;

/** What the last gateway's records say about its exit. Records of earlier gateways are left out. */
record ExitEvidence(
    Optional<GatewayRun> run,
    Optional<StateRecord> state,
    Optional<LifecycleRecord> lifecycle,
    Optional<Heartbeat> heartbeat,
    Optional<WatchdogKill> kill) {

  static ExitEvidence of(HermesHealthInputs inputs) {
    HomeRecords records = inputs.records();
    Optional<GatewayRun> late = records.lateRun();
    long pid = late.map(GatewayRun::pid).orElseGet(() -> lastWriter(records));
    Optional<GatewayRun> run = late.or(() -> records.runOf(pid));
    Optional<StateRecord> state = records.state().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<LifecycleRecord> lifecycle =
        records.lifecycle().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<Heartbeat> heartbeat =
        records.heartbeat().filter(it -> late.isEmpty() && it.pid() == pid);
    Optional<Instant> alive =
        heartbeat
            .map(Heartbeat::at)
            .or(() -> run.map(GatewayRun::startedAt))
            .or(() -> lifecycle.flatMap(LifecycleRecord::startedAt));
    Instant earliest =
        alive.map(at -> at.minus(ProcessPresence.CLOCK_TOLERANCE)).orElse(Instant.MAX);
    Optional<WatchdogKill> kill =
        inputs.kills().stream()
            .filter(it -> (it.pid() == pid || it.pid() == 0) && !it.at().isBefore(earliest))
            .findFirst();
    return new ExitEvidence(run, state, lifecycle, heartbeat, kill);
  }

  private static long lastWriter(HomeRecords records) {
    record Mark(long pid, Optional<Instant> at) {}
    return Stream.of(
            records.lifecycle().map(it -> new Mark(it.pid(), it.at())),
            records.state().map(it -> new Mark(it.pid(), it.at())),
            records.heartbeat().map(it -> new Mark(it.pid(), Optional.of(it.at()))))
        .flatMap(Optional::stream)
        .max(Comparator.comparing(mark -> mark.at().orElse(Instant.MIN)))
        .map(Mark::pid)
        .orElse(0L);
  }

  /** Returns when it ended, or else when it was last known to be alive. */
  Optional<Instant> at() {
    return Stream.of(
            exit().map(GatewayRun.Exit::at),
            kill.map(WatchdogKill::at),
            lifecycle.flatMap(LifecycleRecord::at),
            state.flatMap(StateRecord::at),
            heartbeat.map(Heartbeat::at),
            run.map(GatewayRun::startedAt))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  Optional<Instant> startedAt() {
    return run.map(GatewayRun::startedAt)
        .or(() -> heartbeat.flatMap(Heartbeat::startedAt))
        .or(() -> lifecycle.flatMap(LifecycleRecord::startedAt));
  }

  Optional<GatewayRun.Exit> exit() {
    return run.flatMap(GatewayRun::exit);
  }

  OptionalInt code() {
    return lifecycle
        .map(LifecycleRecord::exitCode)
        .filter(OptionalInt::isPresent)
        .or(() -> exit().map(it -> OptionalInt.of(it.code())))
        .orElse(OptionalInt.empty());
  }

  Optional<WatchdogKind> watchdog() {
    return WatchdogKill.named(lifecycle.map(LifecycleRecord::reason).orElse(""))
        .or(() -> WatchdogKill.named(reason()))
        .or(() -> kill.map(WatchdogKill::by));
  }

  String phase() {
    return state.map(StateRecord::phase).orElse("");
  }

  boolean failedToStart() {
    return phase().equals("startup_failed");
  }

  String reason() {
    return state.map(StateRecord::reason).orElse("");
  }

  /**
   * The lifecycle record decides, since the state says "stopped" before the process has finished.
   */
  boolean wasOrderly() {
    return exit().isPresent()
        || lifecycle.map(LifecycleRecord::exited).orElse(phase().equals("stopped"));
  }

  List<Evidence> evidence(HermesHealthInputs inputs) {
    String exits = HomeFile.EXITS.path();
    return Stream.of(
            kill.map(
                it -> inputs.evidence(it.source(), "The " + it.by().title() + " fired.", it.at())),
            lifecycle.map(it -> inputs.evidence(it.source(), message(it), it.at())),
            exit()
                .map(
                    it ->
                        inputs.evidence(
                            exits,
                            "The gateway service exited with code " + it.code() + ".",
                            it.at())),
            heartbeat.map(it -> inputs.evidence(it.source(), message(it), it.at())),
            state.map(inputs::evidence),
            Optional.of(new Evidence("process", "No process of this gateway service was found.")))
        .flatMap(Optional::stream)
        .toList();
  }

  private static String message(LifecycleRecord lifecycle) {
    if (!lifecycle.exited()) {
      return "Hermes recorded a start, but no exit.";
    }
    return lifecycle.exitCode().isPresent()
        ? "Hermes recorded exit code %d, with the reason %s."
            .formatted(lifecycle.exitCode().getAsInt(), lifecycle.reason())
        : "Hermes recorded an exit.";
  }

  private static String message(Heartbeat heartbeat) {
    return "The last heartbeat" + heartbeat.memory().map(it -> ": " + it.message()).orElse(".");
  }
}
