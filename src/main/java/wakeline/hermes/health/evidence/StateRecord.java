package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the gateway last wrote about itself. A crash does not change it.
 *
 * @param phase such as "running"; a later Hermes may have more than the known ones
 * @param working whether any agent is at work, if the record says
 */
public record StateRecord(
    String source,
    long pid,
    String phase,
    String reason,
    boolean restartRequested,
    Optional<Instant> at,
    Optional<Boolean> working,
    List<Platform> platforms) {

  private static final List<String> KNOWN_PHASES =
      List.of("starting", "running", "degraded", "draining", "stopped", "startup_failed");

  public record Platform(String name, String state, String error, Optional<Instant> at) {}

  static Optional<StateRecord> inFile(JsonNode json) {
    return of(HomeFile.STATE.path(), json, "");
  }

  static Optional<StateRecord> inStatus(JsonNode status) {
    return of(ServerStatus.ROUTE, status, "gateway_");
  }

  public boolean hasKnownPhase() {
    return KNOWN_PHASES.contains(phase);
  }

  private static Optional<StateRecord> of(String source, JsonNode json, String prefix) {
    var state =
        new StateRecord(
            source,
            RecordFields.pid(json, prefix + "pid"),
            RecordFields.line(json, "gateway_state"),
            RecordFields.line(json, prefix + "exit_reason"),
            json.path("restart_requested").asBoolean(),
            RecordFields.time(json, prefix + "updated_at"),
            RecordFields.count(json, "active_agents").stream().mapToObj(it -> it > 0).findFirst(),
            json.path(prefix + "platforms").propertyStream().map(StateRecord::platform).toList());
    return state.phase.isEmpty() ? Optional.empty() : Optional.of(state);
  }

  private static Platform platform(Map.Entry<String, JsonNode> entry) {
    return new Platform(
        entry.getKey().replaceAll("\\p{Cc}", ""),
        RecordFields.line(entry.getValue(), "state"),
        RecordFields.line(entry.getValue(), "error_message", "error_code"),
        RecordFields.time(entry.getValue(), "updated_at"));
  }
}
