package wakeline.hermes.health;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.HomeRecords;
import wakeline.hermes.health.evidence.MemoryUsage;
import wakeline.hermes.health.evidence.StateRecord;

/**
 * Platforms, scheduler and memory. Their records outlive a gateway, so each is believed only as far
 * as the gateway that wrote it.
 *
 * @param running empty if there is no process
 */
record ComponentClassifier(
    HermesHealthInputs inputs, ComponentStatus gateway, Optional<RunningClassifier> running) {
  /** Three ticks. */
  static final Duration STALE_TICK = Duration.ofMinutes(3);

  List<ComponentStatus> statuses() {
    return List.of(platforms(), scheduler(), memory());
  }

  private ComponentStatus platforms() {
    Optional<StateRecord> state =
        running.isPresent() ? running.get().state() : inputs.records().state();
    List<StateRecord.Platform> platforms =
        state.stream()
            .flatMap(it -> it.platforms().stream())
            .filter(it -> !it.state().equals("disabled"))
            .toList();
    if (platforms.isEmpty() && !gateway.isBlind()) {
      return ComponentStatus.absent(Component.PLATFORMS, "No messaging platform is on record.");
    }
    String source = state.map(StateRecord::source).orElse("");
    List<Evidence> evidence =
        platforms.stream()
            .map(
                it ->
                    inputs.evidence(
                        source,
                        "%s reported “%s”. %s".formatted(it.name(), it.state(), it.error()).strip(),
                        it.at()))
            .toList();
    if (!isServing()) {
      return withGateway(Component.PLATFORMS, evidence);
    }
    List<StateRecord.Platform> down =
        platforms.stream().filter(it -> !it.state().equals("connected")).toList();
    if (down.isEmpty()) {
      String summary =
          "Reported connected: " + names(platforms) + ". No message was sent to prove it.";
      return new ComponentStatus(Component.PLATFORMS, HealthLevel.RUNNING, summary, evidence, "");
    }
    String advice = "Check its token and the network; the gateway's log has the error.";
    return new ComponentStatus(
        Component.PLATFORMS,
        HealthLevel.DEGRADED,
        "Not connected: " + names(down) + ".",
        evidence,
        advice);
  }

  private ComponentStatus scheduler() {
    HomeRecords records = inputs.records();
    String unreadable = records.unreadable().get(HomeFile.TICKER);
    if (unreadable != null) {
      return ComponentStatus.blind(Component.SCHEDULER, unreadable, GatewayClassifier.FIX_ACCESS);
    }
    if (records.ticked().isEmpty()) {
      return isServing()
          ? ComponentStatus.absent(
              Component.SCHEDULER, "No tick of the scheduler is on record here.")
          : withGateway(Component.SCHEDULER, List.of());
    }
    Instant ticked = records.ticked().get();
    var evidence = List.of(inputs.evidence(HomeFile.TICKER.path(), "The last tick.", ticked));
    boolean stale = inputs.isOlder(ticked, STALE_TICK);
    // A chat backend can run the scheduler too, as the official app's does.
    boolean elsewhere =
        running.isEmpty()
            && !gateway.isBlind()
            && !stale
            && records
                .lastWritten()
                .map(at -> ticked.isAfter(at.plus(RunningClassifier.STALE_HEARTBEAT)))
                .orElse(true);
    if (!isServing() && !elsewhere) {
      return withGateway(Component.SCHEDULER, evidence);
    }
    Optional<Instant> started = running.flatMap(RunningClassifier::startedAt);
    boolean young = started.filter(at -> !inputs.isOlder(at, STALE_TICK)).isPresent();
    if (stale) {
      return young || inputs.justWoke(STALE_TICK)
          ? new ComponentStatus(
              Component.SCHEDULER, HealthLevel.STARTING, "Its next tick is due.", evidence, "")
          : new ComponentStatus(
              Component.SCHEDULER,
              HealthLevel.WEDGED,
              "It has not ticked for " + inputs.inWords(ticked) + ", so no job runs.",
              evidence,
              inputs.advice().restart());
    }
    Optional<Instant> failingSince =
        records
            .tickSucceeded()
            .filter(
                at ->
                    !young && !inputs.justWoke(STALE_TICK) && at.plus(STALE_TICK).isBefore(ticked));
    return failingSince
        .map(
            at ->
                new ComponentStatus(
                    Component.SCHEDULER,
                    HealthLevel.DEGRADED,
                    "It ticks, but no tick has succeeded for " + inputs.inWords(at) + ".",
                    evidence,
                    "Look in the errors log."))
        .orElse(
            new ComponentStatus(
                Component.SCHEDULER,
                HealthLevel.RUNNING,
                elsewhere ? "It ticks in a process other than the gateway." : "It ticks.",
                evidence,
                ""));
  }

  private ComponentStatus memory() {
    Optional<Heartbeat> heartbeat =
        running.isPresent() ? running.get().heartbeat() : inputs.records().heartbeat();
    Optional<MemoryUsage> sample = heartbeat.flatMap(Heartbeat::memory);
    if (sample.isEmpty()) {
      return gateway.isBlind()
          ? withGateway(Component.MEMORY, List.of())
          : ComponentStatus.absent(
              Component.MEMORY,
              "No sample of memory is on record. Only a running gateway of a recent Hermes on Linux takes one.");
    }
    MemoryUsage memory = sample.get();
    Instant at = heartbeat.orElseThrow().at();
    var evidence = List.of(inputs.evidence(heartbeat.orElseThrow().source(), memory.message(), at));
    if (!isServing() || inputs.isOlder(at, RunningClassifier.STALE_HEARTBEAT)) {
      return new ComponentStatus(
          Component.MEMORY,
          HealthLevel.UNKNOWN,
          "There is no current sample, only the last.",
          evidence,
          "",
          true);
    }
    if (!memory.isLow()) {
      return new ComponentStatus(
          Component.MEMORY, HealthLevel.RUNNING, memory.message(), evidence, "");
    }
    String summary = memory.isCritical() ? "Memory has almost run out." : "Memory is low.";
    return new ComponentStatus(
        Component.MEMORY,
        HealthLevel.DEGRADED,
        summary,
        evidence,
        "Free some on that machine, before the kernel kills the gateway.");
  }

  private boolean isServing() {
    return gateway.level() == HealthLevel.RUNNING || gateway.level() == HealthLevel.DEGRADED;
  }

  private ComponentStatus withGateway(Component component, List<Evidence> evidence) {
    return switch (gateway.level()) {
      case UNKNOWN ->
          new ComponentStatus(
              component,
              HealthLevel.UNKNOWN,
              "This cannot be known while the gateway's state is unknown.",
              evidence,
              "");
      case STARTING ->
          new ComponentStatus(
              component, HealthLevel.STARTING, "Waiting for the gateway.", evidence, "");
      case WEDGED ->
          new ComponentStatus(
              component,
              HealthLevel.DEGRADED,
              "Not to be relied on while the gateway is wedged.",
              evidence,
              "");
      default ->
          new ComponentStatus(
              component, HealthLevel.STOPPED, "It runs only while the gateway does.", evidence, "");
    };
  }

  private static String names(List<StateRecord.Platform> platforms) {
    return platforms.stream().map(StateRecord.Platform::name).collect(joining(", "));
  }
}
