package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import wakeline.rig.WireClient;

/** Numbered events and their replay, where {@code gateway.ready} has a {@code replay_epoch}. */
interface ReplayContract extends Contract {
  @Test
  default void replayExistsExactlyWhenReadyAnnouncesIt() {
    WireClient client = gateway().connect();
    JsonNode epoch = GatewayUnderTest.ready(client).path("replay_epoch");
    JsonNode reply =
        client.call("session.events.since", Map.of("session_id", "no-such-chat", "last_seen", 0));
    if (epoch.isMissingNode()) {
      assertThat(errorCode(reply)).isEqualTo(-32601);
    } else {
      // An unknown session is not an error, so an empty replay never proves that nothing happened.
      assertThat(reply.at("/result/events")).hasToString("[]");
      assertThat(reply.at("/result/truncated")).hasToString("false");
      assertThat(reply.at("/result/epoch")).isEqualTo(epoch);
    }
  }

  @Test
  default void replayRepeatsTheLiveEventsAfterTheCursor() {
    assumeReplay();
    ContractChat chat = gateway().ask("count to 5 fast");
    chat.completion();
    List<JsonNode> live = chat.events();
    assertThat(live)
        .map(event -> event.path("seq").asInt())
        .doesNotContain(0)
        .doesNotHaveDuplicates();
    assertThat(chat.events("message.delta")).map(event -> event.path("seq").asInt()).isSorted();
    assertThat(since(chat, 0).at("/events/0/seq").asInt()).isOne();

    int cursor = chat.events("message.delta").get(1).path("seq").asInt();
    JsonNode replay = since(chat, cursor);
    JsonNode events = replay.path("events");
    assertThat(replay.path("truncated")).hasToString("false");
    assertThat(replay.path("count").asInt()).isEqualTo(events.size());
    assertThat(replay.path("latest_seq").asInt()).isGreaterThanOrEqualTo(cursor + events.size());
    assertThat(events)
        .containsAll(live.stream().filter(event -> event.path("seq").asInt() > cursor).toList())
        .map(event -> event.path("seq").asInt())
        .isEqualTo(IntStream.rangeClosed(cursor + 1, cursor + events.size()).boxed().toList());
  }

  @Test
  default void aLongTurnOverrunsTheBufferAndTheReplaySaysSo() {
    assumeReplay();
    ContractChat chat = gateway().ask("count to 520 fast");
    chat.completion();

    JsonNode replay = since(chat, 0);
    assertThat(replay.path("truncated").asBoolean()).isTrue();
    assertThat(replay.at("/events/0/seq").asInt()).isGreaterThan(1);
    assertThat(each(replay.path("events"), "/type")).contains("message.complete");
  }

  @Test
  default void replayListsOpenRequestsButDoesNotSubscribe() {
    assumeReplay();
    ContractChat chat = gateway().ask("delete it");
    JsonNode prompt = chat.prompt("approval");
    assumeTrue(prompt.has("id"), "The gateway has no server requests");
    var onlooker = new ContractChat(gateway().connect(), chat.liveId(), chat.storedId());
    assertThat(each(since(onlooker, 0).path("open_requests"), "/id"))
        .containsExactly(prompt.path("id").asText());

    chat.interrupt();
    chat.completion();
    assertThat(since(onlooker, 0).path("open_requests")).isEmpty();
    assertThat(onlooker.events()).isEmpty();
  }

  @Test
  default void aSecondSocketJoinsAStreamWithoutTakingItOver() {
    assumeReplay();
    ContractChat first = gateway().ask(ContractChat.LONG_TURN);
    first.payload("message.delta");
    var second = new ContractChat(gateway().connect(), first.liveId(), first.storedId());
    second.resume();
    second.interrupt();

    assertThat(first.completion()).isEqualTo(second.completion());
  }

  private void assumeReplay() {
    assumeTrue(
        GatewayUnderTest.ready(gateway().connect()).has("replay_epoch"),
        "The gateway has no replay");
  }

  private static JsonNode since(ContractChat chat, int cursor) {
    return chat.client()
        .result("session.events.since", Map.of("session_id", chat.liveId(), "last_seen", cursor));
  }
}
