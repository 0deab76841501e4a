package wakeline.health;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How one component is doing.
 *
 * @param evidence the most significant first
 * @param advice what to do next, or empty
 * @param absent whether there is nothing to read, as with memory on an old gateway. Such a status
 *     is unknown, but is not blind and raises no alarm.
 */
public record ComponentStatus(
    Component component,
    HealthLevel level,
    String summary,
    List<Evidence> evidence,
    String advice,
    boolean absent) {

  public ComponentStatus {
    evidence = List.copyOf(evidence);
  }

  public ComponentStatus(
      Component component,
      HealthLevel level,
      String summary,
      List<Evidence> evidence,
      String advice) {
    this(component, level, summary, evidence, advice, false);
  }

  public ComponentStatus(Component component, HealthLevel level, String summary) {
    this(component, level, summary, List.of(), "");
  }

  /** Returns the status of a component whose evidence should be there and cannot be read. */
  public static ComponentStatus blind(Component component, String cause, String advice) {
    return new ComponentStatus(component, HealthLevel.UNKNOWN, cause).withAdvice(advice);
  }

  /** Returns the status of a component for which this gateway or connection has no evidence. */
  public static ComponentStatus absent(Component component, String reason) {
    return new ComponentStatus(component, HealthLevel.UNKNOWN, reason, List.of(), "", true);
  }

  public boolean isBlind() {
    return level == HealthLevel.UNKNOWN && !absent;
  }

  /** Returns the age of the most significant evidence that has one. */
  public Optional<Duration> age() {
    return evidence.stream().flatMap(each -> each.age().stream()).findFirst();
  }

  public ComponentStatus withAdvice(String next) {
    return new ComponentStatus(component, level, summary, evidence, next, absent);
  }

  /** Returns this status with more evidence after its own. */
  public ComponentStatus withEvidence(List<Evidence> more) {
    List<Evidence> all = Stream.concat(evidence.stream(), more.stream()).toList();
    return new ComponentStatus(component, level, summary, all, advice, absent);
  }

  /** Joins two statuses of one component. The worse one wins, and the evidence of both is kept. */
  public ComponentStatus and(ComponentStatus other) {
    boolean yields = absent ? !other.absent : !other.absent && other.level.isWorseThan(level);
    ComponentStatus winner = yields ? other : this;
    List<Evidence> more = yields ? evidence : other.evidence;
    return winner.withEvidence(more.stream().filter(it -> !winner.evidence.contains(it)).toList());
  }
}
