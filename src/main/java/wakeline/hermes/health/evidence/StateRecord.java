package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the gateway last said of itself, which a crash does not change.
 *
 * @param phase such as "running"; a later Hermes may have more than the known ones
 * @param agents how many are at work
 * @param profiles those that it serves besides its own
 */
public record StateRecord(
    String source,
    long pid,
    String phase,
    String reason,
    boolean restartRequested,
    Optional<Instant> at,
    OptionalLong agents,
    List<Platform> platforms,
    List<String> profiles) {

  private static final List<String> KNOWN_PHASES =
      List.of("starting", "running", "degraded", "draining", "stopped", "startup_failed");

  /** A messaging platform, as its adapter last reported itself. */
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
    return Optional.of(RecordFields.line(json, "gateway_state"))
        .filter(phase -> !phase.isEmpty())
        .map(
            phase ->
                new StateRecord(
                    source,
                    RecordFields.pid(json, prefix + "pid"),
                    phase,
                    RecordFields.line(json, prefix + "exit_reason"),
                    json.path("restart_requested").asBoolean(),
                    RecordFields.time(json, prefix + "updated_at"),
                    RecordFields.count(json, "active_agents"),
                    json.path(prefix + "platforms")
                        .propertyStream()
                        .map(each -> platform(each.getKey(), each.getValue()))
                        .toList(),
                    json.path("served_profiles").valueStream().map(JsonNode::asText).toList()));
  }

  private static Platform platform(String name, JsonNode json) {
    return new Platform(
        name.replaceAll("\\p{Cc}", ""),
        RecordFields.line(json, "state"),
        RecordFields.line(json, "error_message", "error_code"),
        RecordFields.time(json, "updated_at"));
  }
}
