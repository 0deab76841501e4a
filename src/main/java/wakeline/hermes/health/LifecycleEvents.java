package wakeline.hermes.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.HealthLevel;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.MemoryUsage;
import wakeline.hermes.health.evidence.WatchdogKill;

/**
 * Lists the boots and exits that the evidence shows. An exit's key is made from its process's
 * start, so it is the same in the lifecycle record now and in the logs after a relaunch.
 */
final class LifecycleEvents {
  private static final String NO_STOP = "The gateway service ended without recording a stop.";

  private final HermesHealthInputs inputs;
  private final List<GatewayRun> runs = new ArrayList<>();
  private final Map<String, HealthEvent> events = new LinkedHashMap<>();

  /** The current run is known to have been alive at the given time. */
  private LifecycleEvents(
      HermesHealthInputs inputs, Optional<GatewayRun> current, Optional<Instant> alive) {
    this.inputs = inputs;
    // A second gateway that was refused starts and ends while the first one runs, and is left out.
    Instant occupied = Instant.MIN;
    for (GatewayRun run : inputs.records().runs()) {
      Optional<Instant> exit = run.exit().map(GatewayRun.Exit::at);
      if (exit.filter(occupied::isAfter).isEmpty()) {
        runs.add(run);
        occupied =
            exit.or(() -> run.unclean().flatMap(GatewayRun.Unclean::lastHeartbeat))
                .or(() -> alive.filter(_ -> current.equals(Optional.of(run))))
                .orElse(Instant.MIN);
      }
    }
  }

  static List<HealthEvent> of(RunningClassifier running) {
    var builder = new LifecycleEvents(running.inputs(), running.run(), Optional.of(Instant.MAX));
    builder.addKills();
    builder.addRuns(running.run());
    running.startedAt().ifPresent(builder::addBoot);
    return builder.oldestFirst();
  }

  static List<HealthEvent> of(StoppedClassifier stopped) {
    var builder =
        new LifecycleEvents(stopped.inputs(), stopped.lastExit().run(), stopped.lastExit().at());
    builder.addKills();
    builder.addEnd(stopped.lastExit(), stopped.assessment().level());
    builder.addRuns(stopped.lastExit().run());
    return builder.oldestFirst();
  }

  private void addKills() {
    for (WatchdogKill kill : inputs.kills()) {
      Optional<GatewayRun> victim =
          runs.reversed().stream()
              .filter(run -> run.exit().isEmpty() && !run.startedAt().isAfter(kill.at()))
              .filter(run -> kill.pid() == 0 || kill.pid() == run.pid())
              .findFirst();
      // Without an exit log, a log line and a dump of the same kill must not count twice.
      boolean repeated = victim.isEmpty() && kill.pid() == 0 && !inputs.records().dumps().isEmpty();
      if (!repeated) {
        String key = endKey(victim.map(GatewayRun::startedAt).orElse(kill.at()));
        add(
            HealthEvent.kill(
                key, kill.by(), kill.at(), WatchdogKill.message(kill.by()), kill.stacks()));
      }
    }
  }

  private void addEnd(ExitEvidence lastExit, HealthLevel level) {
    lastExit.startedAt().ifPresent(this::addBoot);
    if (lastExit.at().isEmpty() || lastExit.kill().isPresent()) {
      return;
    }
    Instant at = lastExit.at().get();
    String key = endKey(lastExit.startedAt().orElse(at));
    lastExit
        .watchdog()
        .ifPresent(by -> add(HealthEvent.kill(key, by, at, WatchdogKill.message(by), "")));
    if (level == HealthLevel.CRASHED && !lastExit.wasOrderly()) {
      add(crash(key, at, lastExit.heartbeat().flatMap(Heartbeat::memory)));
    } else if (lastExit.wasOrderly() || level == HealthLevel.STOPPED) {
      Kind kind = level == HealthLevel.CRASHED ? Kind.CRASH : Kind.STOP;
      add(HealthEvent.of(key, kind, at, message(lastExit.code().orElse(0))));
    }
  }

  private void addRuns(Optional<GatewayRun> current) {
    for (int i = 0; i < runs.size(); i++) {
      GatewayRun run = runs.get(i);
      String key = endKey(run.startedAt());
      addBoot(run.startedAt());
      if (run.exit().isPresent()) {
        GatewayRun.Exit exit = run.exit().get();
        add(
            exit.exception().isEmpty()
                ? HealthEvent.of(key, Kind.STOP, exit.at(), message(exit.code()))
                : HealthEvent.of(
                    key,
                    Kind.CRASH,
                    exit.at(),
                    "The gateway service crashed with " + exit.exception() + "."));
      } else if (!current.equals(Optional.of(run)) && i + 1 < runs.size()) {
        Instant next = runs.get(i + 1).startedAt().minusMillis(1);
        String undated =
            NO_STOP + " The time is not on record, so this is the time of the next start.";
        add(
            run.unclean()
                .flatMap(GatewayRun.Unclean::lastHeartbeat)
                .filter(run.startedAt()::isBefore)
                .map(at -> crash(key, at, run.unclean().flatMap(GatewayRun.Unclean::memory)))
                .orElse(HealthEvent.of(key, Kind.CRASH, next, undated)));
      }
    }
  }

  private void addBoot(Instant at) {
    add(HealthEvent.of("boot:" + at.toEpochMilli(), Kind.BOOT, at, "The gateway service started."));
  }

  /** The first event for a key stays, so the most reliable sources are added first. */
  private void add(HealthEvent event) {
    events.putIfAbsent(event.key(), event);
  }

  private List<HealthEvent> oldestFirst() {
    List<HealthEvent> all = new ArrayList<>(events.values());
    all.sort(Comparator.comparing(HealthEvent::at));
    return all;
  }

  private static HealthEvent crash(String key, Instant at, Optional<MemoryUsage> memory) {
    String last = memory.map(it -> " At its last heartbeat: " + it.message()).orElse("");
    return HealthEvent.of(key, Kind.CRASH, at, NO_STOP + last);
  }

  private static String message(int exitCode) {
    return switch (exitCode) {
      case 0 -> "The gateway service was stopped.";
      case StoppedClassifier.EXIT_RESTART -> "The gateway service exited in order to be restarted.";
      case StoppedClassifier.EXIT_BAD_CONFIG ->
          "The gateway service refused to start, because its settings are invalid (exit code 78).";
      default -> "The gateway service exited with code " + exitCode + ".";
    };
  }

  private static String endKey(Instant startedAt) {
    return "end:" + startedAt.toEpochMilli();
  }
}
