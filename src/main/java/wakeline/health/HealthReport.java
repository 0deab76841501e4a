package wakeline.health;

import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The result of one check of a gateway.
 *
 * @param serverTime the server's clock at the check, or ours if the server did not report it
 * @param statuses one for each component, in their order. Several for one component are joined, and
 *     a component that is left out is absent.
 * @param conflicts a message for each pair of sources that disagree
 * @param events the boots, stops, crashes and kills that the evidence shows, however old
 */
public record HealthReport(
    Instant serverTime,
    List<ComponentStatus> statuses,
    List<String> conflicts,
    ProcessInfo process,
    List<HealthEvent> events) {

  public HealthReport {
    statuses = oneForEachComponent(statuses);
    conflicts = List.copyOf(conflicts);
    events = List.copyOf(events);
  }

  public static HealthReport blind(Instant now, String cause, String advice) {
    var all = Stream.of(Component.values()).map(it -> ComponentStatus.blind(it, cause, advice));
    return new HealthReport(now, all.toList(), List.of(), ProcessInfo.UNKNOWN, List.of());
  }

  public ComponentStatus status(Component component) {
    return statuses.stream().filter(it -> it.component() == component).findFirst().orElseThrow();
  }

  /** Returns the status of the gateway's own event loop. */
  public ComponentStatus gateway() {
    return status(Component.GATEWAY_LOOP);
  }

  /** Returns the status that decides the level: the gateway's, unless only another is failing. */
  public ComponentStatus decisive() {
    if (gateway().level() != HealthLevel.RUNNING) {
      return gateway();
    }
    return statuses.stream()
        .filter(it -> !it.absent() && it.level() != HealthLevel.RUNNING)
        .max(Comparator.comparing(ComponentStatus::isBlind).thenComparing(ComponentStatus::level))
        .orElse(gateway());
  }

  /** A failing component makes a running gateway degraded, and a blind one makes it unknown. */
  public HealthLevel level() {
    ComponentStatus status = decisive();
    boolean stands =
        status.component() == Component.GATEWAY_LOOP
            || status.isBlind()
            || status.level() == HealthLevel.STARTING;
    return stands ? status.level() : HealthLevel.DEGRADED;
  }

  /** Returns the newest kill by a watchdog, even if the gateway has been relaunched since. */
  public Optional<HealthEvent> lastKill() {
    return events.stream()
        .filter(event -> event.kind() == HealthEvent.Kind.WATCHDOG_KILL)
        .max(Comparator.comparing(HealthEvent::at));
  }

  /** Returns this report with more statuses joined to its own. */
  public HealthReport and(List<ComponentStatus> more) {
    return withStatuses(Stream.concat(statuses.stream(), more.stream()).toList());
  }

  public HealthReport with(ComponentStatus status) {
    return withStatuses(
        statuses.stream().map(it -> it.component() == status.component() ? status : it).toList());
  }

  public HealthReport with(ProcessInfo other) {
    return new HealthReport(serverTime, statuses, conflicts, other, events);
  }

  private HealthReport withStatuses(List<ComponentStatus> others) {
    return new HealthReport(serverTime, others, conflicts, process, events);
  }

  private static List<ComponentStatus> oneForEachComponent(List<ComponentStatus> statuses) {
    var joined = new EnumMap<Component, ComponentStatus>(Component.class);
    statuses.forEach(it -> joined.merge(it.component(), it, ComponentStatus::and));
    for (Component it : Component.values()) {
      joined.putIfAbsent(
          it, ComponentStatus.absent(it, "This gateway does not report on this part."));
    }
    return List.copyOf(joined.values());
  }
}
