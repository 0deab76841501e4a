package wakeline.hermes.health;

import static wakeline.health.Component.MEMORY;
import static wakeline.health.Component.PLATFORMS;
import static wakeline.health.Component.SCHEDULER;
import static wakeline.health.HealthLevel.DEGRADED;
import static wakeline.health.HealthLevel.RUNNING;
import static wakeline.health.HealthLevel.STARTING;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.hermes.health.evidence.Heartbeat;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.hermes.health.evidence.MemoryUsage;
import wakeline.hermes.health.evidence.StateRecord;

/**
 * Classifies the platforms, the scheduler and memory. Their records outlive a gateway, so they
 * count only while the gateway that wrote them is serving.
 *
 * @param running empty if there is no process
 */
record ComponentClassifier(
    HermesHealthInputs inputs, ComponentStatus gateway, Optional<RunningClassifier> running) {

  /** The scheduler ticks once a minute, and this allows for three missed ticks. */
  static final Duration STALE_TICK = Duration.ofMinutes(3);

  List<ComponentStatus> statuses() {
    return List.of(gateway, platforms(), scheduler(), memory());
  }

  private ComponentStatus platforms() {
    Optional<StateRecord> state =
        running.map(RunningClassifier::state).orElse(inputs.records().state());
    var names = new ArrayList<String>();
    var down = new ArrayList<String>();
    var evidence = new ArrayList<Evidence>();
    for (StateRecord.Platform it : state.map(StateRecord::platforms).orElse(List.of())) {
      if (it.state().equals("disabled")) {
        continue;
      }
      names.add(it.name());
      if (!it.state().equals("connected")) {
        down.add(it.name());
      }
      String text = "%s reported “%s”. %s".formatted(it.name(), it.state(), it.error()).strip();
      evidence.add(inputs.evidence(state.orElseThrow().source(), text, it.at()));
    }
    if (names.isEmpty() && !gateway.isBlind()) {
      return ComponentStatus.absent(
          PLATFORMS, "Hermes reports no bots, such as Telegram or Slack.");
    }
    if (!isServing()) {
      return followingGateway(PLATFORMS).withEvidence(evidence);
    }
    if (down.isEmpty()) {
      String summary = "Hermes reports these bots as connected: " + String.join(", ", names) + ".";
      return new ComponentStatus(PLATFORMS, RUNNING, summary, evidence, "");
    }
    String summary = "These bots are not connected: " + String.join(", ", down) + ".";
    String advice =
        "Check each bot's token and the network. The log named “gateway” has the error.";
    return new ComponentStatus(PLATFORMS, DEGRADED, summary, evidence, advice);
  }

  private ComponentStatus scheduler() {
    String unreadable = inputs.records().unreadable().get(HomeFile.TICKER);
    if (unreadable != null) {
      return ComponentStatus.blind(SCHEDULER, unreadable, GatewayClassifier.FIX_ACCESS);
    }
    if (inputs.records().ticked().isEmpty()) {
      return isServing()
          ? ComponentStatus.absent(
              SCHEDULER, "Hermes has left no record here of checking for due jobs.")
          : followingGateway(SCHEDULER);
    }
    Instant ticked = inputs.records().ticked().get();
    return byLastTick(ticked)
        .withEvidence(
            List.of(
                inputs.evidence(
                    HomeFile.TICKER.path(), "Hermes last checked for due jobs.", ticked)));
  }

  private ComponentStatus byLastTick(Instant ticked) {
    boolean stale = inputs.isOlder(ticked, STALE_TICK);
    // A chat backend can run the scheduler too, as the official app's does.
    Instant gatewayGone =
        inputs.records().lastWritten().orElse(Instant.MIN).plus(Heartbeat.MAX_AGE);
    boolean elsewhere =
        running.isEmpty() && !gateway.isBlind() && !stale && ticked.isAfter(gatewayGone);
    if (!isServing() && !elsewhere) {
      return followingGateway(SCHEDULER);
    }
    Optional<Instant> started = running.flatMap(RunningClassifier::startedAt);
    boolean excused = inputs.isWithin(started, STALE_TICK) || inputs.justWoke(STALE_TICK);
    if (stale && excused) {
      return new ComponentStatus(SCHEDULER, STARTING, "Hermes is about to check for due jobs.");
    }
    if (stale) {
      String summary =
          "Scheduled jobs are not running, because Hermes has not checked for due jobs for "
              + inputs.formatAge(ticked)
              + ".";
      return new ComponentStatus(SCHEDULER, HealthLevel.WEDGED, summary)
          .withAdvice(inputs.advice().restart());
    }
    Instant succeeded = inputs.records().tickSucceeded().orElse(ticked);
    if (!excused && succeeded.plus(STALE_TICK).isBefore(ticked)) {
      String summary =
          "Scheduled jobs may not run, because every check for due jobs has failed for "
              + inputs.formatAge(succeeded)
              + ".";
      return new ComponentStatus(SCHEDULER, DEGRADED, summary)
          .withAdvice("Look for the cause in the log named “errors”.");
    }
    String summary =
        elsewhere
            ? "Scheduled jobs are run by another Hermes process, not the gateway service."
            : "Scheduled jobs start when they are due.";
    return new ComponentStatus(SCHEDULER, RUNNING, summary);
  }

  private ComponentStatus memory() {
    Optional<Heartbeat> sampled =
        running
            .map(RunningClassifier::heartbeat)
            .orElse(inputs.records().heartbeat())
            .filter(it -> it.memory().isPresent());
    if (sampled.isEmpty()) {
      String reason =
          "Hermes has not reported its memory use. Only a recent gateway service on Linux does.";
      return gateway.isBlind() ? followingGateway(MEMORY) : ComponentStatus.absent(MEMORY, reason);
    }
    Heartbeat heartbeat = sampled.get();
    MemoryUsage memory = heartbeat.memory().orElseThrow();
    var evidence = List.of(inputs.evidence(heartbeat.source(), memory.message(), heartbeat.at()));
    if (!isServing() || inputs.isOlder(heartbeat.at(), Heartbeat.MAX_AGE)) {
      return ComponentStatus.absent(MEMORY, "Hermes has not reported its memory use lately.")
          .withEvidence(evidence);
    }
    if (!memory.isLow()) {
      return new ComponentStatus(MEMORY, RUNNING, memory.message(), evidence, "");
    }
    String summary =
        memory.isCritical()
            ? "The gateway's machine has almost run out of memory."
            : "The gateway's machine is low on memory.";
    String advice = "Free some memory there, before the system kills the gateway service.";
    return new ComponentStatus(MEMORY, DEGRADED, summary, evidence, advice);
  }

  private boolean isServing() {
    return gateway.level() == RUNNING || gateway.level() == DEGRADED;
  }

  /** Returns the status that a component takes from a gateway that is not serving. */
  private ComponentStatus followingGateway(Component component) {
    String subject = component.title();
    return switch (gateway.level()) {
      case UNKNOWN ->
          ComponentStatus.blind(
              component,
              "Wakeline cannot tell, because it does not know whether the gateway service is running.",
              "");
      case STARTING ->
          new ComponentStatus(
              component, STARTING, subject + " will run once the gateway service has started.");
      case WEDGED ->
          new ComponentStatus(
              component,
              DEGRADED,
              subject + " may not run, because the gateway service is frozen.");
      default ->
          new ComponentStatus(
              component,
              HealthLevel.STOPPED,
              subject + " are not running, because no gateway service is running.");
    };
  }
}
