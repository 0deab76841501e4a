package wakeline.health;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The verdict on one part.
 *
 * @param summary a sentence for the user
 * @param evidence the most telling first
 * @param advice what to do next, or empty
 * @param absent whether there is nothing to read in the first place, as with memory on an old
 *     gateway. Such a row is unknown, but is not blindness and raises nothing.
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

  /** Evidence that should be there cannot be read. */
  public static ComponentStatus blind(Component component, String cause, String advice) {
    return new ComponentStatus(component, HealthLevel.UNKNOWN, cause, List.of(), advice);
  }

  /** This gateway, or this way of reaching it, has no such evidence. */
  public static ComponentStatus absent(Component component, String reason) {
    return new ComponentStatus(component, HealthLevel.UNKNOWN, reason, List.of(), "", true);
  }

  public boolean isBlind() {
    return level == HealthLevel.UNKNOWN && !absent;
  }

  /** The age of the most telling evidence that has one. */
  public Optional<Duration> age() {
    return evidence.stream().flatMap(each -> each.age().stream()).findFirst();
  }

  /** Two findings on one part. The worse speaks, and the evidence of both is kept. */
  public ComponentStatus and(ComponentStatus other) {
    boolean yields = absent ? !other.absent : !other.absent && other.level.isWorseThan(level);
    ComponentStatus first = yields ? other : this;
    ComponentStatus second = yields ? this : other;
    return new ComponentStatus(
        component,
        first.level,
        first.summary,
        Stream.concat(first.evidence.stream(), second.evidence.stream()).distinct().toList(),
        first.advice,
        first.absent);
  }
}
