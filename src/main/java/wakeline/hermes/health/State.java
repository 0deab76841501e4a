package wakeline.hermes.health;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What the gateway last said of itself, which a crash does not change.
 *
 * @param word such as "running"; a later Hermes may have more than the known ones
 * @param agents how many are at work
 * @param profiles those that it serves besides its own
 */
record State(
    String source,
    long pid,
    String word,
    String reason,
    boolean restartRequested,
    Optional<Instant> at,
    OptionalLong agents,
    List<Platform> platforms,
    List<String> profiles) {

  private static final List<String> WORDS =
      List.of("starting", "running", "degraded", "draining", "stopped", "startup_failed");

  /** A messaging platform, as its adapter last reported itself. */
  record Platform(String name, String state, String error, Optional<Instant> at) {}

  static Optional<State> inFile(JsonNode json) {
    return of(HomeFile.STATE.path(), json, "");
  }

  static Optional<State> inStatus(JsonNode status) {
    return of(Status.ROUTE, status, "gateway_");
  }

  boolean hasKnownWord() {
    return WORDS.contains(word);
  }

  private static Optional<State> of(String source, JsonNode json, String prefix) {
    return Optional.of(Fields.line(json, "gateway_state"))
        .filter(word -> !word.isEmpty())
        .map(
            word ->
                new State(
                    source,
                    Fields.pid(json, prefix + "pid"),
                    word,
                    Fields.line(json, prefix + "exit_reason"),
                    json.path("restart_requested").asBoolean(),
                    Fields.time(json, prefix + "updated_at"),
                    Fields.count(json, "active_agents"),
                    json.path(prefix + "platforms")
                        .propertyStream()
                        .map(each -> platform(each.getKey(), each.getValue()))
                        .toList(),
                    json.path("served_profiles").valueStream().map(JsonNode::asText).toList()));
  }

  private static Platform platform(String name, JsonNode json) {
    return new Platform(
        name.replaceAll("\\p{Cc}", ""),
        Fields.line(json, "state"),
        Fields.line(json, "error_message", "error_code"),
        Fields.time(json, "updated_at"));
  }
}
