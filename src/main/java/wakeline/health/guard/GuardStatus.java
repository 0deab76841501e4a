package wakeline.health.guard;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A guard at a glance.
 *
 * @param standings by target, the gateway first
 * @param audit the end of the audit log, newest first
 * @param problem what is wrong with the guard itself, or empty
 */
public record GuardStatus(
    Phase phase, Map<String, Standing> standings, List<AuditEntry> audit, String problem) {
  static final GuardStatus OFF = new GuardStatus(Phase.OFF, Map.of(), List.of(), "");

  private static final int AUDIT_KEPT = 100;

  /** Whether it is at work. */
  public enum Phase {
    OFF,
    /** It could not take its folder, and tries again at each interval. */
    BLOCKED,
    /** It has not checked since it started or the machine woke, so the standings are old. */
    WAITING,
    WATCHING
  }

  public GuardStatus {
    standings = Collections.unmodifiableMap(new LinkedHashMap<>(standings));
    audit = audit.stream().limit(AUDIT_KEPT).toList();
  }

  GuardStatus in(Phase next) {
    return new GuardStatus(next, standings, audit, next == Phase.OFF ? "" : problem);
  }

  GuardStatus after(Round.Result round) {
    List<AuditEntry> all =
        Stream.concat(round.audit().reversed().stream(), audit.stream()).toList();
    return new GuardStatus(phase, round.standings(), all, round.problem());
  }
}
