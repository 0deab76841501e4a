package wakeline.hermes.home;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import wakeline.hermes.wire.HermesJson;
import wakeline.hermes.wire.PythonTime;

/**
 * What the last gateway that was started from a profile's home has left there.
 *
 * @param profiles those that it served; empty if it served only its owner
 * @param ended whether it recorded a stop or a failed start
 * @param exitedWhenIdle whether it stopped by itself, as one that a client has started does once
 *     nobody uses it
 * @param onePerHost whether its Hermes refuses to start a gateway for each profile
 */
record GatewayRecord(
    String owner,
    List<String> profiles,
    Instant writtenAt,
    boolean ended,
    boolean exitedWhenIdle,
    boolean onePerHost) {
  static final String STATE = "gateway_state.json";
  static final String HEARTBEAT = "state/gateway.heartbeat";

  /** Takes the text of the two files. A damaged one still shows that there was a gateway. */
  static GatewayRecord parse(String owner, String stateText, String heartbeatText) {
    JsonNode state = HermesJson.parse(ProfileFolders.withoutMark(stateText));
    return new GatewayRecord(
        owner,
        state.path("served_profiles").valueStream().map(JsonNode::asText).toList(),
        Stream.of(state, HermesJson.parse(heartbeatText))
            .flatMap(it -> PythonTime.parse(HermesJson.text(it, "updated_at")).stream())
            .map(OffsetDateTime::toInstant)
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH),
        List.of("stopped", "startup_failed").contains(HermesJson.text(state, "gateway_state")),
        HermesJson.text(state, "gateway_state").equals("stopped")
            && HermesJson.text(state, "exit_reason").startsWith("auto-started gateway idle"),
        // Only such a Hermes writes an empty list, or says why it serves a single profile.
        state.has("multiplex_standalone_reason")
            || (state.has("served_profiles") && state.path("served_profiles").isEmpty()));
  }
}
