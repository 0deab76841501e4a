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
import wakeline.health.Verdict;

/**
 * The boots and ends that the evidence shows. A life is known by its start, so its end keeps one
 * key whether it is seen in the ledger now or in the logs after a relaunch.
 */
final class Traces {
  private static final String NO_STOP = "It ended without recording a stop.";

  private final Facts facts;
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, HealthEvent> events = new LinkedHashMap<>();

  /** The current run is known to have been alive at the given time. */
  private Traces(Facts facts, Optional<Run> current, Optional<Instant> alive) {
    this.facts = facts;
    // A second gateway that was turned away came and went within the first one's life.
    Instant occupied = Instant.MIN;
    for (Run run : facts.records().runs()) {
      Optional<Instant> exit = run.exit().map(Run.Exit::at);
      if (exit.filter(occupied::isAfter).isEmpty()) {
        runs.add(run);
        occupied =
            exit.or(() -> run.unclean().flatMap(Run.Unclean::lastHeartbeat))
                .or(() -> alive.filter(_ -> current.equals(Optional.of(run))))
                .orElse(Instant.MIN);
      }
    }
  }

  static List<HealthEvent> of(Living living) {
    var traces = new Traces(living.facts(), living.run(), Optional.of(Instant.MAX));
    traces.addKills();
    traces.addRuns(living.run());
    living.startedAt().ifPresent(traces::addBoot);
    return traces.oldestFirst();
  }

  static List<HealthEvent> of(Ended ended) {
    var traces = new Traces(ended.facts(), ended.ending().run(), ended.ending().at());
    traces.addKills();
    traces.addEnd(ended.ending(), ended.finding().verdict());
    traces.addRuns(ended.ending().run());
    return traces.oldestFirst();
  }

  private void addKills() {
    for (Kill kill : facts.kills()) {
      Optional<Run> victim =
          runs.reversed().stream()
              .filter(run -> run.exit().isEmpty() && !run.startedAt().isAfter(kill.at()))
              .filter(run -> kill.pid() == 0 || kill.pid() == run.pid())
              .findFirst();
      // Without an exit log, a log line and a dump of the same kill must not count twice.
      boolean repeated = victim.isEmpty() && kill.pid() == 0 && !facts.records().dumps().isEmpty();
      if (!repeated) {
        String key = endKey(victim.map(Run::startedAt).orElse(kill.at()));
        add(HealthEvent.kill(key, kill.by(), kill.at(), Kill.sentence(kill.by()), kill.stacks()));
      }
    }
  }

  private void addEnd(Ending ending, Verdict verdict) {
    ending.startedAt().ifPresent(this::addBoot);
    if (ending.at().isEmpty() || ending.kill().isPresent()) {
      return;
    }
    Instant at = ending.at().get();
    String key = endKey(ending.startedAt().orElse(at));
    ending.watchdog().ifPresent(by -> add(HealthEvent.kill(key, by, at, Kill.sentence(by), "")));
    if (verdict == Verdict.CRASHED && !ending.wasOrderly()) {
      add(crash(key, at, ending.heartbeat().flatMap(Heartbeat::memory)));
    } else if (ending.wasOrderly() || verdict == Verdict.STOPPED) {
      Kind kind = verdict == Verdict.CRASHED ? Kind.CRASH : Kind.STOP;
      add(HealthEvent.of(key, kind, at, sentence(ending.code().orElse(0))));
    }
  }

  private void addRuns(Optional<Run> current) {
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      String key = endKey(run.startedAt());
      addBoot(run.startedAt());
      if (run.exit().isPresent()) {
        Run.Exit exit = run.exit().get();
        add(
            exit.exception().isEmpty()
                ? HealthEvent.of(key, Kind.STOP, exit.at(), sentence(exit.code()))
                : HealthEvent.of(
                    key, Kind.CRASH, exit.at(), "It crashed with " + exit.exception() + "."));
      } else if (!current.equals(Optional.of(run)) && i + 1 < runs.size()) {
        Instant next = runs.get(i + 1).startedAt().minusMillis(1);
        String undated = NO_STOP + " When is not on record, so this is the time of the next start.";
        add(
            run.unclean()
                .flatMap(Run.Unclean::lastHeartbeat)
                .filter(run.startedAt()::isBefore)
                .map(at -> crash(key, at, run.unclean().flatMap(Run.Unclean::memory)))
                .orElse(HealthEvent.of(key, Kind.CRASH, next, undated)));
      }
    }
  }

  private void addBoot(Instant at) {
    add(HealthEvent.of("boot:" + at.toEpochMilli(), Kind.BOOT, at, "It started."));
  }

  /** The first word on a life's end stands, so the best witnesses are heard first. */
  private void add(HealthEvent event) {
    events.putIfAbsent(event.key(), event);
  }

  private List<HealthEvent> oldestFirst() {
    List<HealthEvent> all = new ArrayList<>(events.values());
    all.sort(Comparator.comparing(HealthEvent::at));
    return all;
  }

  private static HealthEvent crash(String key, Instant at, Optional<Memory> memory) {
    String last = memory.map(it -> " At its last heartbeat: " + it.sentence()).orElse("");
    return HealthEvent.of(key, Kind.CRASH, at, NO_STOP + last);
  }

  private static String sentence(int exitCode) {
    return switch (exitCode) {
      case 0 -> "It was stopped.";
      case Ended.RELAUNCH_ME -> "It exited in order to be restarted.";
      case Ended.BAD_CONFIG -> "It refused to start, with exit 78.";
      default -> "It exited with " + exitCode + ".";
    };
  }

  private static String endKey(Instant startedAt) {
    return "end:" + startedAt.toEpochMilli();
  }
}
