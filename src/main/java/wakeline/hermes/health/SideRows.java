package wakeline.hermes.health;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.health.Evidence;
import wakeline.health.Part;
import wakeline.health.Row;
import wakeline.health.Verdict;

/**
 * Platforms, scheduler and memory. Their records outlive a gateway, so each is believed only as far
 * as the gateway that wrote it.
 *
 * @param living empty if there is no process
 */
record SideRows(Facts facts, Row gateway, Optional<Living> living) {
  /** Three ticks. */
  static final Duration STALE_TICK = Duration.ofMinutes(3);

  List<Row> rows() {
    return List.of(platforms(), scheduler(), memory());
  }

  private Row platforms() {
    Optional<State> state = living.isPresent() ? living.get().state() : facts.records().state();
    List<State.Platform> platforms =
        state.stream()
            .flatMap(it -> it.platforms().stream())
            .filter(it -> !it.state().equals("disabled"))
            .toList();
    if (platforms.isEmpty() && !gateway.isBlind()) {
      return Row.absent(Part.PLATFORMS, "No messaging platform is on record.");
    }
    String source = state.map(State::source).orElse("");
    List<Evidence> evidence =
        platforms.stream()
            .map(
                it ->
                    facts.evidence(
                        source,
                        "%s reported “%s”. %s".formatted(it.name(), it.state(), it.error()).strip(),
                        it.at()))
            .toList();
    if (!isServing()) {
      return withGateway(Part.PLATFORMS, evidence);
    }
    List<State.Platform> down =
        platforms.stream().filter(it -> !it.state().equals("connected")).toList();
    if (down.isEmpty()) {
      String summary =
          "Reported connected: " + names(platforms) + ". No message was sent to prove it.";
      return new Row(Part.PLATFORMS, Verdict.RUNNING, summary, evidence, "");
    }
    String advice = "Check its token and the network; the gateway's log has the error.";
    return new Row(
        Part.PLATFORMS, Verdict.DEGRADED, "Not connected: " + names(down) + ".", evidence, advice);
  }

  private Row scheduler() {
    Records records = facts.records();
    String unreadable = records.unreadable().get(HomeFile.TICKER);
    if (unreadable != null) {
      return Row.blind(Part.SCHEDULER, unreadable, Classifier.MEND_ACCESS);
    }
    if (records.ticked().isEmpty()) {
      return isServing()
          ? Row.absent(Part.SCHEDULER, "No tick of the scheduler is on record here.")
          : withGateway(Part.SCHEDULER, List.of());
    }
    Instant ticked = records.ticked().get();
    var evidence = List.of(facts.evidence(HomeFile.TICKER.path(), "The last tick.", ticked));
    boolean stale = facts.isOlder(ticked, STALE_TICK);
    // A chat backend can run the scheduler too, as the official app's does.
    boolean elsewhere =
        living.isEmpty()
            && !gateway.isBlind()
            && !stale
            && records.lastWritten().map(at -> ticked.isAfter(at.plus(Living.STALE))).orElse(true);
    if (!isServing() && !elsewhere) {
      return withGateway(Part.SCHEDULER, evidence);
    }
    Optional<Instant> started = living.flatMap(Living::startedAt);
    boolean young = started.filter(at -> !facts.isOlder(at, STALE_TICK)).isPresent();
    if (stale) {
      return young || facts.justWoke(STALE_TICK)
          ? new Row(Part.SCHEDULER, Verdict.STARTING, "Its next tick is due.", evidence, "")
          : new Row(
              Part.SCHEDULER,
              Verdict.WEDGED,
              "It has not ticked for " + facts.inWords(ticked) + ", so no job runs.",
              evidence,
              facts.advice().restart());
    }
    Optional<Instant> failingSince =
        records
            .tickSucceeded()
            .filter(
                at ->
                    !young && !facts.justWoke(STALE_TICK) && at.plus(STALE_TICK).isBefore(ticked));
    return failingSince
        .map(
            at ->
                new Row(
                    Part.SCHEDULER,
                    Verdict.DEGRADED,
                    "It ticks, but no tick has succeeded for " + facts.inWords(at) + ".",
                    evidence,
                    "Look in the errors log."))
        .orElse(
            new Row(
                Part.SCHEDULER,
                Verdict.RUNNING,
                elsewhere ? "It ticks in a process other than the gateway." : "It ticks.",
                evidence,
                ""));
  }

  private Row memory() {
    Optional<Heartbeat> beat =
        living.isPresent() ? living.get().heartbeat() : facts.records().heartbeat();
    Optional<Memory> sample = beat.flatMap(Heartbeat::memory);
    if (sample.isEmpty()) {
      return gateway.isBlind()
          ? withGateway(Part.MEMORY, List.of())
          : Row.absent(
              Part.MEMORY,
              "No sample of memory is on record. Only a running gateway of a recent Hermes on Linux takes one.");
    }
    Memory memory = sample.get();
    Instant at = beat.orElseThrow().at();
    var evidence = List.of(facts.evidence(beat.orElseThrow().source(), memory.sentence(), at));
    if (!isServing() || facts.isOlder(at, Living.STALE)) {
      return new Row(
          Part.MEMORY,
          Verdict.UNKNOWN,
          "There is no current sample, only the last.",
          evidence,
          "",
          true);
    }
    if (!memory.isLow()) {
      return new Row(Part.MEMORY, Verdict.RUNNING, memory.sentence(), evidence, "");
    }
    String summary = memory.isCritical() ? "Memory has almost run out." : "Memory is low.";
    return new Row(
        Part.MEMORY,
        Verdict.DEGRADED,
        summary,
        evidence,
        "Free some on that machine, before the kernel kills the gateway.");
  }

  private boolean isServing() {
    return gateway.verdict() == Verdict.RUNNING || gateway.verdict() == Verdict.DEGRADED;
  }

  private Row withGateway(Part part, List<Evidence> evidence) {
    return switch (gateway.verdict()) {
      case UNKNOWN ->
          new Row(
              part,
              Verdict.UNKNOWN,
              "This cannot be known while the gateway's state is unknown.",
              evidence,
              "");
      case STARTING -> new Row(part, Verdict.STARTING, "Waiting for the gateway.", evidence, "");
      case WEDGED ->
          new Row(
              part,
              Verdict.DEGRADED,
              "Not to be relied on while the gateway is wedged.",
              evidence,
              "");
      default ->
          new Row(part, Verdict.STOPPED, "It runs only while the gateway does.", evidence, "");
    };
  }

  private static String names(List<State.Platform> platforms) {
    return platforms.stream().map(State.Platform::name).collect(joining(", "));
  }
}
