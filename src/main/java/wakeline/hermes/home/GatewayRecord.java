package wakeline.hermes.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import wakeline.hermes.wire.PythonTime;
import wakeline.io.Json;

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
    record Fields(
        String gatewayState, String exitReason, String updatedAt, List<String> servedProfiles) {}
    JsonNode json = Json.parse(stateText.getBytes(UTF_8));
    Fields state = Json.read(json, Fields.class);
    return new GatewayRecord(
        owner,
        state.servedProfiles(),
        Stream.of(state.updatedAt(), Json.text(Json.parse(heartbeatText), "updated_at"))
            .flatMap(time -> PythonTime.parse(time).stream())
            .map(OffsetDateTime::toInstant)
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH),
        List.of("stopped", "startup_failed").contains(state.gatewayState()),
        state.gatewayState().equals("stopped")
            && state.exitReason().startsWith("auto-started gateway idle"),
        // Only such a Hermes writes an empty list, or says why it serves a single profile.
        json.has("multiplex_standalone_reason")
            || (json.has("served_profiles") && state.servedProfiles().isEmpty()));
  }
}
