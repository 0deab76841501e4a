package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.WireClient;

/** The listener inside {@code hermes gateway}, as the source of Hermes 0.23 has it. */
interface CanonicalContract extends Contract {
  @Test
  default void theRuntimeDescribesWhatAChatNeeds() {
    JsonNode runtime = gateway().dialCanonical().result("runtime.describe", Map.of());
    assertThat(each(runtime.path("capabilities"), ""))
        .contains("durable-admission-v1", "event-replay-v1");
    assertThat(each(runtime.at("/session_create/parameters"), "")).contains("request_id", "source");
    assertThat(each(runtime.at("/session_create/sources"), "")).contains("tui");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runtime.describe",
        "session.list",
        "session.create",
        "session.resume",
        "session.mutate",
        "prompt.submit"
      })
  default void anUnknownParameterIsNamedInTheRefusal(String method) {
    JsonNode reply = gateway().dialCanonical().call(method, Map.of("no_such_key", 1));
    assertRefused(reply, "invalid_params");
    assertThat(each(reply.at("/error/data/fields"), "")).contains("no_such_key");
  }

  @Test
  default void eachMistakeHasItsOwnError() {
    WireClient client = gateway().dialCanonical();
    assertThat(errorCode(client.call("session.activate", Map.of()))).isEqualTo(-32601);
    assertRefused(client.call("session.list", Map.of("limit", 201)), "invalid_params");
    assertRefused(client.call("session.resume", Map.of("session_id", "none")), "not_found");
    assertRefused(client.call("session.list", Map.of("profile", "none")), "profile_mismatch");
  }

  @Test
  default void aRepeatedRequestIdGivesTheSameChat() {
    String requestId = UUID.randomUUID().toString();
    assertThat(create(requestId).liveId()).isEqualTo(create(requestId).storedId());
  }

  @Test
  default void aSubmissionIdRunsOnceAndFitsOneTextOnly() {
    ContractChat chat = answered("count to 3 fast");
    submit(chat, "count to 3 fast");

    assertRefused(submit(chat, "something else"), "admission_conflict");
    assertThat(idle(chat).path("messages")).isEmpty();
    assertThat(each(transcript(chat, Map.of()).path("rows"), "/text"))
        .containsExactly("count to 3 fast", "1 2 3");
  }

  @Test
  default void theTranscriptIsPagedBackFromItsNewestRow() {
    ContractChat chat = answered("count to 3 fast");
    idle(chat);

    JsonNode newest = transcript(chat, Map.of("limit", 1));
    JsonNode older = transcript(chat, Map.of("cursor", newest.path("next_cursor")));
    assertThat(each(newest.path("rows"), "/text")).containsExactly("1 2 3");
    assertThat(each(older.path("rows"), "/text")).containsExactly("count to 3 fast");
    assertThat(older.path("reset").asBoolean()).isFalse();
    assertThat(older.hasNonNull("next_cursor")).isFalse();
  }

  @Test
  default void aSocketMustAttachBeforeItSubmits() {
    ContractChat chat = create(UUID.randomUUID().toString());
    var stranger = new ContractChat(gateway().dialCanonical(), chat.liveId(), chat.storedId());
    assertRefused(submit(stranger, "hello"), "permission_denied");
  }

  @Test
  default void eventsAreReplayedInTheChatsOwnEpochOnly() {
    ContractChat chat = answered("count to 3 fast");
    String epoch = idle(chat).path("replay_epoch").asText();

    JsonNode replay = call(chat, "session.events.since", Map.of("replay_epoch", epoch));
    assertThat(replay.at("/result/events")).containsAll(chat.events("message.delta"));
    JsonNode other = call(chat, "session.events.since", Map.of("replay_epoch", "another"));
    assertThat(other.at("/result/snapshot_required").asBoolean()).isTrue();
  }

  @Test
  default void anApprovalAndAStopNameTheirTurn() {
    ContractChat chat = create(UUID.randomUUID().toString());
    submit(chat, "delete it");
    JsonNode prompt = chat.payload("approval.request");
    int turn = prompt.path("execution_generation").asInt();

    var late = Map.of("execution_generation", turn - 1);
    assertRefused(call(chat, "session.interrupt", late), "stale_generation");
    var deny =
        Map.of(
            "execution_generation", turn, "prompt_id", prompt.get("prompt_id"), "choice", "deny");
    assertThat(call(chat, "approval.respond", deny).at("/result/status").asText())
        .isEqualTo("resolved");
    assertThat(chat.completion().path("text").asText()).isEqualTo("The command was not run.");
  }

  @Test
  default void aMutationNamesItsRevisionAndIsAnnounced() {
    ContractChat chat = answered("hello");
    JsonNode before = idle(chat);
    var title = Map.of("title", "Trip " + UUID.randomUUID());
    mutate(chat, before, "rename", title);

    assertThat(chat.payload("session.updated").path("title").asText())
        .isEqualTo(title.get("title"));
    assertRefused(mutate(chat, before, "rename", title), "revision_conflict");
  }

  @Test
  default void undoIsAMutationAndNoCommand() {
    ContractChat chat = answered("hello");
    JsonNode before = idle(chat);
    assertRefused(call(chat, "slash.exec", Map.of("command", "undo")), "unsupported_command");

    var target = Map.of("target_message_id", transcript(chat, Map.of()).at("/rows/0/row_id"));
    JsonNode rewound = mutate(chat, before, "rewind", target);
    assertThat(rewound.at("/result/target_message/content").asText()).isEqualTo("hello");
    assertThat(transcript(chat, Map.of()).path("rows")).hasToString("[]");
  }

  private void assertRefused(JsonNode reply, String reason) {
    assertThat(errorCode(reply)).isEqualTo(4001);
    assertThat(reply.at("/error/data/reason").asText()).isEqualTo(reason);
  }

  /** This listener stores a chat from its creation, so even an empty one needs the permit. */
  private ContractChat create(String requestId) {
    gateway().require(GatewayUnderTest.Permit.RUN_SCRIPTED_TURNS);
    WireClient client = gateway().dialCanonical();
    JsonNode created =
        client.result("session.create", Map.of("request_id", requestId, "source", "tui"));
    return new ContractChat(
        client, created.path("session_id").asText(), created.path("stored_session_id").asText());
  }

  private ContractChat answered(String prompt) {
    ContractChat chat = create(UUID.randomUUID().toString());
    submit(chat, prompt);
    chat.completion();
    return chat;
  }

  private static JsonNode submit(ContractChat chat, String text) {
    return call(chat, "prompt.submit", Map.of("submission_id", "first", "text", text));
  }

  private static JsonNode idle(ContractChat chat) {
    return await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofSeconds(60))
        .until(
            () -> call(chat, "session.resume", Map.of("omit_messages", true)).get("result"),
            snapshot -> snapshot.path("pending").isEmpty());
  }

  private static JsonNode transcript(ContractChat chat, Map<String, ?> params) {
    var all = new HashMap<String, Object>(params);
    all.put("order", "latest");
    return call(chat, "session.transcript", all).path("result");
  }

  private static JsonNode mutate(
      ContractChat chat, JsonNode snapshot, String operation, Map<String, ?> payload) {
    return call(
        chat,
        "session.mutate",
        Map.of(
            "request_id", UUID.randomUUID().toString(),
            "expected_revision", snapshot.get("revision"),
            "expected_generation", snapshot.get("execution_generation"),
            "operation", operation,
            "payload", payload));
  }

  private static JsonNode call(ContractChat chat, String method, Map<String, ?> params) {
    var all = new HashMap<String, Object>(params);
    all.put("session_id", chat.liveId());
    return chat.client().call(method, all);
  }
}
