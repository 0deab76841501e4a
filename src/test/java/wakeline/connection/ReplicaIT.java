package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.RewindActions.Change;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.TurnEnding;
import wakeline.link.CallResult;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.Traffic;
import wakeline.rig.WireClient;

/** What Wakeline's copy of a chat holds when real Hermes rewrites the chat or fails unseen. */
@ExtendWith(RealHermesExtension.class)
class ReplicaIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);

  private final String tag = UUID.randomUUID().toString().substring(0, 8) + " ";
  private RealHermes hermes;
  private FaultRelay relay;
  private BlockingClient client;

  @BeforeEach
  void connect(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    relay = FaultRelay.start(hermes.url());
    client = new BlockingClient(ClientFactory.PRODUCT, relay.url(), hermes.token());
    client.openNewChat();
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
    relay.close();
    hermes.restoreConfig();
  }

  @Test
  void aCompactedChatKeepsAllItsPrompts() {
    List<String> prompts = new ArrayList<>();
    for (int compactions = 1; compactions <= 2; compactions++) {
      // Hermes compacts only what is longer than its summary would be.
      IntStream.range(0, 12)
          .forEach(_ -> prompts.add(say(tag + prompts.size() + " word".repeat(400))));
      run("compress");
      prompts.add(say(tag + "after " + compactions));

      assertThat(prompts()).isEqualTo(prompts);
      assertThat(client.view().history())
          .filteredOn(Entry.Reply.class::isInstance)
          .isEqualTo(prompts.stream().map(it -> new Entry.Reply("You said: " + it)).toList());
      assertThat(client.view().history())
          .filteredOn(Entry.Compaction.class::isInstance)
          .hasSize(compactions);
    }
  }

  @Test
  void anUndoneTurnGoes() {
    String kept = say(tag + "one");
    say(tag + "two");

    var undo = Change.undo(RewindTarget.fromEnd(client.view().rows(), 1).orElseThrow());
    client.chats().rewindActions().apply(client.view().id(), undo, _ -> {}, _ -> {});

    client.await("undo", () -> prompts().equals(List.of(kept)));
    String next = say(tag + "three");
    assertThat(prompts()).containsExactly(kept, next);
  }

  @Test
  void aStreamThatBreaksOffWhileTheLinkIsDownHasFailed() {
    assertThat(endingWhileDown("break off")).isEqualTo(TurnEnding.FAILED);
    assertThat(prompts()).containsExactly(tag + "break off");
  }

  @Test
  void aTurnThatEndsWhileTheLinkIsDownIsAnswered() {
    assertThat(endingWhileDown("count to 30")).isEqualTo(TurnEnding.ANSWERED);
  }

  @Test
  void aTurnThatFallsSilentDoesNotFetchTheHistory() throws Exception {
    client.chats().openById(hermes.seedChat(4000), _ -> {});
    client.await("last page", () -> !client.view().history().isEmpty());
    say(tag + "hello");
    Traffic before = relay.traffic();

    say(tag + "pause");

    assertThat(relay.traffic().since(before).bytes()).isLessThan(40_000);
  }

  /** Closes the live session too, so that only the stored rows show how the turn ended. */
  private TurnEnding endingWhileDown(String prompt) {
    OutboxMessage message = client.enter(tag + prompt);
    client.await("text", () -> !client.streamed().isEmpty());
    relay.refuse(true);
    relay.reset();
    try (var wire = new WireClient(hermes.url(), hermes.token())) {
      String stored = wire.result("session.list", Map.of("limit", 1)).at("/sessions/0/id").asText();
      JsonNode live =
          await()
              .atMost(TIMEOUT)
              .until(
                  () -> liveRow(wire, stored), row -> row.path("status").asText().equals("idle"));
      wire.result("session.close", Map.of("session_id", live.path("id").asText()));
    }
    relay.refuse(false);
    return endingOf(message);
  }

  /** The view is published after the result. */
  private TurnEnding endingOf(OutboxMessage message) {
    TurnEnding ending = client.awaitResult(message).ending();
    client.await("view", () -> client.view().running() == null && client.view().outbox().isEmpty());
    return ending;
  }

  private static JsonNode liveRow(WireClient wire, String storedId) {
    return wire.result("session.active_list", Map.of())
        .path("sessions")
        .valueStream()
        .filter(row -> row.path("session_key").asText().equals(storedId))
        .findAny()
        .orElseThrow();
  }

  private String say(String prompt) {
    assertThat(endingOf(client.enter(prompt))).isEqualTo(TurnEnding.ANSWERED);
    return prompt;
  }

  private void run(String command) {
    var result = new CompletableFuture<CallResult<SlashCommand.Result>>();
    client
        .chats()
        .actions()
        .runCommand(client.view().id(), new SlashCommand.Line(command, ""), result::complete);
    assertThat(result.orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join())
        .isInstanceOf(CallResult.Ok.class);
  }

  private List<String> prompts() {
    return client.view().history().stream()
        .filter(Entry.Prompt.class::isInstance)
        .map(entry -> ((Entry.Prompt) entry).text())
        .toList();
  }
}
