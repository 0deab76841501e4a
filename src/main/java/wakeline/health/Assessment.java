package wakeline.health;

import java.util.List;

/**
 * A classifier's conclusion about the gateway, before the evidence is added.
 *
 * @param conflicts a message for each pair of sources that disagree
 */
public record Assessment(
    HealthLevel level, String summary, String advice, ProcessInfo process, List<String> conflicts) {

  public Assessment(HealthLevel level, String summary, String advice) {
    this(level, summary, advice, ProcessInfo.UNKNOWN, List.of());
  }

  public Assessment with(ProcessInfo known) {
    return new Assessment(level, summary, advice, known, conflicts);
  }

  public Assessment withConflict(String conflict) {
    return new Assessment(level, summary, advice, process, List.of(conflict));
  }

  public ComponentStatus toStatus(List<Evidence> evidence) {
    return new ComponentStatus(Component.GATEWAY_LOOP, level, summary, evidence, advice);
  }
}
