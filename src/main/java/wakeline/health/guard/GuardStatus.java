package wakeline.health.guard;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a guard is doing.
 *
 * @param states by target, the gateway first
 * @param audit the end of the audit log, newest first
 * @param error what is wrong with the guard itself, or empty
 */
public record GuardStatus(
    Phase phase, Map<String, TargetState> states, List<AuditEntry> audit, String error) {
  static final GuardStatus OFF = new GuardStatus(Phase.OFF, Map.of(), List.of(), "");

  private static final int MAX_AUDIT_ENTRIES = 100;

  public enum Phase {
    OFF,
    /** It could not lock its folder, and tries again at each interval. */
    BLOCKED,
    /** It has not checked since it started or the machine woke, so the states are old. */
    WAITING,
    WATCHING
  }

  public GuardStatus {
    states = Collections.unmodifiableMap(new LinkedHashMap<>(states));
    audit = audit.stream().limit(MAX_AUDIT_ENTRIES).toList();
  }

  GuardStatus withPhase(Phase next) {
    return new GuardStatus(next, states, audit, next == Phase.OFF ? "" : error);
  }

  GuardStatus after(GuardFolder.Contents cycle) {
    List<AuditEntry> all =
        Stream.concat(cycle.audit().reversed().stream(), audit.stream()).toList();
    return new GuardStatus(phase, cycle.states(), all, cycle.error());
  }
}
