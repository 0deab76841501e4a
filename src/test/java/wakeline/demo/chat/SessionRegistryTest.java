package wakeline.demo.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.demo.ops.DemoConfigFile;
import wakeline.demo.wire.DemoJson;
import wakeline.loop.FakeLoop;

/** What takes minutes on a real gateway, or needs a crash or a bad disk, in fake time. */
class SessionRegistryTest {
  @TempDir Path home;
  private final List<JsonNode> frames = new ArrayList<>();
  private FakeLoop time;
  private RpcDispatcher rpc;
  private Peer peer;
  private String live;
  private String stored;

  @BeforeEach
  void createAChat() throws IOException {
    boot();
    JsonNode created = call("session.create").path("result");
    live = created.path("session_id").asText();
    stored = created.path("stored_session_id").asText();
  }

  @Test
  void anIdleOrphanIsReapedAfter20Seconds() {
    reconnect();
    time.advance(Duration.ofMillis(19_999));
    assertThat(payloads("session.reclaimed")).isEmpty();

    time.advance(Duration.ofMillis(1));
    assertThat(payloads("session.reclaimed"))
        .containsExactly(
            object("session_id", live, "stored_session_id", stored, "reason", "ws_orphan_reap"));
    assertThat(call("session.resume", "session_id", stored).at("/error/code").asInt())
        .as("never prompted, so never stored")
        .isEqualTo(4007);
  }

  @Test
  void aResumeInTimeSparesTheSession() {
    reconnect();
    resume();
    time.advance(Duration.ofHours(1));

    assertThat(resume().path("session_id").asText()).isEqualTo(live);
  }

  @Test
  void anOrphanFinishesItsTurnBeforeItIsReaped() {
    submit("count to 600");
    reconnect();
    time.advance(Duration.ofSeconds(39));
    assertThat(payloads("session.reclaimed")).isEmpty();

    time.advance(Duration.ofSeconds(1));
    JsonNode resumed = resume();
    assertThat(resumed.path("session_id").asText()).isNotEqualTo(live);
    assertThat(resumed.at("/messages/1/text").asText()).endsWith(" 599 600");
  }

  @Test
  void withNoIdleTimeAllowedEvenABusyOrphanIsReaped() throws IOException {
    Files.writeString(home.resolve("config.yaml"), "dashboard: {ws_orphan_activity_stale_s: 0}");
    createAChat();
    submit("count to 600");
    reconnect();
    time.advance(Duration.ofSeconds(20));
    assertThat(payloads("session.reclaimed")).hasSize(1);
  }

  @Test
  void anApprovalIsWithdrawnAfterFiveMinutes() {
    submit("delete it");
    time.advance(Duration.ofSeconds(299));
    assertThat(resume().path("open_requests")).hasSize(1);

    time.advance(Duration.ofSeconds(2));
    assertThat(payloads("request.cancel").findValuesAsText("reason")).containsExactly("timeout");
    assertThat(replies()).containsExactly("The command was not run.");
  }

  @Test
  void anApprovalForTheSessionIsNotAskedAgain() {
    submit("delete it");
    call(
        "request.answer",
        "id",
        resume().at("/open_requests/0/id"),
        "result",
        object("choice", "session"));
    time.advance(Duration.ofSeconds(1));
    submit("delete it");

    assertThat(replies()).containsExactly("The command ran.", "The command ran.");
  }

  @Test
  void queuedPromptsMergeIntoOneTurnAfterTheRunningOne() {
    submit("count to 40");
    call("prompt.submit", "session_id", live, "text", "second", "queued", true);
    call("prompt.submit", "session_id", live, "text", "count to 2", "queued", true);
    time.advance(Duration.ofSeconds(5));

    JsonNode messages = resume().path("messages");
    assertThat(messages.findValuesAsText("role"))
        .containsExactly("user", "assistant", "user", "assistant");
    assertThat(messages.findValuesAsText("text")).endsWith("second\n\ncount to 2", "1 2");
  }

  @Test
  void aPromptThatIsNotQueuedRedirectsTheRunningTurn() {
    submit("count to 40");

    assertThat(submit("count to 2").at("/result/status").asText()).isEqualTo("redirected");
    assertThat(replies()).containsExactly("1 2");
  }

  @Test
  void anInterruptIsAnsweredBeforeItsTurnCompletes() {
    submit("count to 40");
    frames.clear();
    call("session.interrupt", "session_id", live);

    assertThat(frames.getFirst().at("/result/status").asText()).isEqualTo("interrupted");
    assertThat(payloads("message.complete").findValuesAsText("status"))
        .containsExactly("interrupted");
  }

  @Test
  void aTurnCutOffByACrashIsTriedAgainTwice() throws IOException {
    submit("count to 600");
    List<Integer> attempts = new ArrayList<>();
    for (int crash = 0; crash < 3; crash++) {
      boot();
      attempts.add(resume().at("/auto_continue/attempt").asInt());
      time.advance(Duration.ofSeconds(1));
    }

    assertThat(attempts).containsExactly(1, 2, 0);
    assertThat(resume().at("/messages/0/text").asText()).isEqualTo("count to 600");
  }

  @Test
  void theConfigCanLeaveACutOffTurnAlone() throws IOException {
    submit("count to 600");
    Files.writeString(home.resolve("config.yaml"), "desktop: {auto_continue: {enabled: false}}");
    boot();
    resume();
    time.advance(Duration.ofMinutes(1));

    assertThat(resume().path("messages").findValuesAsText("text")).containsExactly("count to 600");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"version\":2,\"id\":\"other\"}",
        "{\"version\":1,\"id\":\"../config\"}",
        "{",
        "null"
      })
  void aChatFileThatCannotBeReadIsSkippedAndKept(String content) throws IOException {
    submit("hello");
    Path other = Files.writeString(home.resolve("chats/other.json"), content);
    boot();

    assertThat(call("session.list").path("result").findValuesAsText("id")).containsExactly(stored);
    assertThat(other).hasContent(content);
  }

  @Test
  void aPromptThatCannotBeStoredIsRefusedAndLeavesNoTrace() throws IOException {
    Files.delete(home.resolve("chats"));
    Files.createFile(home.resolve("chats"));

    assertThat(submit("hello").at("/error/message").asText()).contains("chats");
    assertThat(resume().path("messages")).isEmpty();
    assertThat(replies()).isEmpty();
  }

  /** Forgets everything that is not in the home. */
  private void boot() throws IOException {
    time = new FakeLoop();
    var chats = DemoChatStore.open(home);
    var config = DemoConfigFile.open(home);
    rpc = new RpcDispatcher(new SessionRegistry(time, chats, config), chats, config);
    connect();
  }

  private void connect() {
    peer = new Peer(frames::add);
    rpc.connected(peer);
    call("client.capabilities", "server_requests", true);
  }

  private void reconnect() {
    rpc.disconnected(peer);
    connect();
  }

  private JsonNode call(String method, Object... params) {
    rpc.received(peer, object("id", 1, "method", method, "params", object(params)).toString());
    return frames.reversed().stream()
        .filter(frame -> frame.path("id").isInt())
        .findFirst()
        .orElseThrow();
  }

  private JsonNode submit(String text) {
    JsonNode reply = call("prompt.submit", "session_id", live, "text", text);
    time.advance(Duration.ofMillis(500));
    return reply;
  }

  private JsonNode resume() {
    return call("session.resume", "session_id", stored).required("result");
  }

  private JsonNode payloads(String type) {
    return DemoJson.MAPPER.valueToTree(
        frames.stream()
            .filter(frame -> frame.at("/params/type").asText().equals(type))
            .map(frame -> frame.at("/params/payload"))
            .toList());
  }

  private List<String> replies() {
    return payloads("message.complete").findValuesAsText("text");
  }
}
