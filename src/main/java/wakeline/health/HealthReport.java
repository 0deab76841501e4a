package wakeline.health;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One look at a gateway.
 *
 * @param serverTime the server's clock at the look, or ours if the server did not tell it
 * @param statuses one for each part, in their order. Several for one part are joined, and a part
 *     that is left out is absent.
 * @param conflicts a sentence for each pair of witnesses that disagree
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

  /** Nothing at all could be read. */
  public static HealthReport blind(Instant now, String cause, String advice) {
    var all = Stream.of(Component.values()).map(it -> ComponentStatus.blind(it, cause, advice));
    return new HealthReport(now, all.toList(), List.of(), ProcessInfo.UNKNOWN, List.of());
  }

  public ComponentStatus status(Component component) {
    return statuses.get(component.ordinal());
  }

  /** Returns the status of the gateway's own event loop. */
  public ComponentStatus gateway() {
    return status(Component.GATEWAY_LOOP);
  }

  /**
   * The row that decides the verdict: the gateway's own, unless that is fine and another is not.
   */
  public ComponentStatus decisive() {
    if (gateway().level() != HealthLevel.RUNNING) {
      return gateway();
    }
    return statuses.stream()
        .filter(it -> !it.absent() && it.level() != HealthLevel.RUNNING)
        .max(Comparator.comparing(ComponentStatus::isBlind).thenComparing(ComponentStatus::level))
        .orElse(gateway());
  }

  /** Overall. A running gateway is degraded by a failing part, and unknown by an unreadable one. */
  public HealthLevel level() {
    ComponentStatus status = decisive();
    boolean stands =
        status.component() == Component.GATEWAY_LOOP
            || status.isBlind()
            || status.level() == HealthLevel.STARTING;
    return stands ? status.level() : HealthLevel.DEGRADED;
  }

  /** The newest kill by a watchdog, even if the gateway has been relaunched since. */
  public Optional<HealthEvent> lastKill() {
    return events.stream()
        .filter(event -> event.kind() == HealthEvent.Kind.WATCHDOG_KILL)
        .max(Comparator.comparing(HealthEvent::at));
  }

  /** With the findings of other witnesses joined to its rows. */
  public HealthReport and(List<ComponentStatus> more) {
    return withStatuses(Stream.concat(statuses.stream(), more.stream()).toList());
  }

  /** With one row replaced. */
  public HealthReport with(ComponentStatus status) {
    var all = new ArrayList<>(statuses);
    all.set(status.component().ordinal(), status);
    return withStatuses(all);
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
      joined.putIfAbsent(it, ComponentStatus.absent(it, "This gateway does not report it."));
    }
    return List.copyOf(joined.values());
  }
}
