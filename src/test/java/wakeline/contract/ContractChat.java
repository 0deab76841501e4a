package wakeline.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import wakeline.rig.WireClient;

/** One session as seen through one socket. */
record ContractChat(WireClient client, String liveId, String storedId) {
  /** A turn that outlasts any test, so that it is still running however slow the machine. */
  static final String LONG_TURN = "count to 2000";

  /** What the scripted model says when told to count. */
  static String countTo(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(String::valueOf).collect(joining(" "));
  }

  void submit(String prompt) {
    JsonNode accepted =
        client.result("prompt.submit", Map.of("session_id", liveId, "text", prompt));
    assertThat(accepted.path("status").asText()).isEqualTo("streaming");
  }

  JsonNode interrupt() {
    return client.result("session.interrupt", Map.of("session_id", liveId));
  }

  JsonNode resume() {
    return client.result("session.resume", Map.of("session_id", storedId));
  }

  /** A snapshot once the gateway calls the session idle, which is just after its turn completes. */
  JsonNode resumeIdle() {
    completion();
    return await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofSeconds(60))
        .until(this::resume, snapshot -> !snapshot.path("running").asBoolean());
  }

  JsonNode history() {
    return client.result("session.history", Map.of("session_id", liveId));
  }

  /** The {@code params} of this session's events so far. */
  List<JsonNode> events() {
    return client.frames().stream().filter(this::isEvent).map(f -> f.path("params")).toList();
  }

  List<JsonNode> events(String type) {
    return events().stream().filter(event -> event.path("type").asText().equals(type)).toList();
  }

  /** The payload of this session's first event of this type, once it has come. */
  JsonNode payload(String type) {
    return client
        .await(type, frame -> isEvent(frame) && frame.at("/params/type").asText().equals(type))
        .at("/params/payload");
  }

  JsonNode completion() {
    return payload("message.complete");
  }

  String streamed() {
    return events("message.delta").stream()
        .map(event -> event.at("/payload/text").asText())
        .collect(joining());
  }

  /** The frame that asks for an approval or an answer: a server request, or else an event. */
  JsonNode prompt(String kind) {
    return client.await(
        kind,
        frame ->
            frame.path("method").asText().equals(kind)
                || frame.at("/params/type").asText().equals(kind + ".request"));
  }

  private boolean isEvent(JsonNode frame) {
    return frame.path("method").asText().equals("event")
        && frame.at("/params/session_id").asText().equals(liveId);
  }
}
