package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.rig.WireClient;

/** A session's two ids, and what is stored. */
interface SessionContract extends Contract {
  @Test
  default void aNewSessionHasTwoIdsAndIsNotListedYet() {
    ContractChat chat = gateway().createChat();
    assertThat(List.of(chat.liveId(), chat.storedId())).doesNotContain("").doesNotHaveDuplicates();
    assertThat(chat.history().path("messages")).hasToString("[]");
    assertThat(each(chat.client().result("session.list", Map.of()).path("sessions"), "/id"))
        .doesNotContain(chat.storedId());
  }

  @Test
  default void neitherIdStandsInForTheOther() {
    ContractChat chat = gateway().createChat();
    WireClient client = chat.client();
    assertThat(errorCode(client.call("session.history", Map.of("session_id", chat.storedId()))))
        .isEqualTo(4001);
    assertThat(errorCode(client.call("session.resume", Map.of("session_id", chat.liveId()))))
        .isEqualTo(4007);
  }

  @ParameterizedTest
  @CsvSource({
    "session.activate, 4001",
    "session.history, 4001",
    "session.interrupt, 4001",
    "session.resume, 4007"
  })
  default void anUnknownSessionHasItsOwnError(String method, int code) {
    assertThat(errorCode(gateway().connect().call(method, Map.of("session_id", "no-such-chat"))))
        .isEqualTo(code);
  }

  @Test
  default void aPromptToAnUnknownSessionIsRefused() {
    var prompt = Map.of("session_id", "no-such-chat", "text", "hello");
    assertThat(errorCode(gateway().connect().call("prompt.submit", prompt))).isEqualTo(4001);
  }

  @Test
  default void anUnpromptedSessionIsActivatedByItsLiveId() {
    ContractChat chat = gateway().reconnect(gateway().createChat());
    JsonNode snapshot =
        chat.client().result("session.activate", Map.of("session_id", chat.liveId()));
    assertThat(snapshot.path("session_id").asText()).isEqualTo(chat.liveId());
    assertThat(snapshot.path("session_key").asText()).isEqualTo(chat.storedId());
    assertThat(snapshot.path("running")).hasToString("false");
  }

  @Test
  default void aFinishedTurnIsInTheSnapshotTheHistoryAndTheList() {
    ContractChat chat = gateway().ask("count to 3 fast");
    JsonNode snapshot = chat.resumeIdle();

    assertThat(snapshot.path("session_id").asText()).isEqualTo(chat.liveId());
    assertThat(snapshot.path("session_key").asText()).isEqualTo(chat.storedId());
    assertThat(snapshot.path("status").asText()).isEqualTo("idle");
    assertThat(snapshot.hasNonNull("inflight")).isFalse();
    for (JsonNode rows : List.of(snapshot.path("messages"), chat.history().path("messages"))) {
      assertThat(each(rows, "/role")).containsExactly("user", "assistant");
      assertThat(each(rows, "/text")).containsExactly("count to 3 fast", "1 2 3");
    }
    assertThat(chat.client().result("session.list", Map.of("limit", 200)).path("sessions"))
        .filteredOn(row -> row.path("id").asText().equals(chat.storedId()))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.path("preview").asText()).isEqualTo("count to 3 fast");
              assertThat(row.path("message_count").asInt()).isEqualTo(2);
              assertThat(row.path("title").isTextual()).isTrue();
              assertThat(row.path("started_at").isNumber()).isTrue();
            });
  }

  @Test
  default void aClosedSessionResumesUnderANewLiveId() {
    ContractChat chat = gateway().ask("count to 3 fast");
    chat.resumeIdle();
    var live = Map.of("session_id", chat.liveId());
    assertThat(chat.client().result("session.close", live).path("closed").asBoolean()).isTrue();
    assertThat(errorCode(chat.client().call("session.history", live))).isEqualTo(4001);

    JsonNode snapshot = chat.resume();
    assertThat(snapshot.path("session_id").asText()).isNotEmpty().isNotEqualTo(chat.liveId());
    assertThat(each(snapshot.path("messages"), "/text"))
        .containsExactly("count to 3 fast", "1 2 3");
  }
}
