package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The stored history of {@code hermes serve}, which is read in pages and apart from the socket. */
interface HistoryContract extends Contract {
  @Test
  default void restHasTheStoredRowsAsSoonAsTheTurnCompletes() {
    ContractChat chat = gateway().ask("count to 3 fast");
    chat.completion();

    JsonNode rows = page(chat, "limit=10").path("messages");
    assertThat(each(rows, "/role")).containsExactly("user", "assistant");
    assertThat(each(rows, "/content")).containsExactly("count to 3 fast", "1 2 3");
    assertThat(rows.at("/1/finish_reason").asText()).isEqualTo("stop");
    assertThat(rows.at("/1/id").asLong()).isGreaterThan(rows.at("/0/id").asLong());
    assertThat(rows.at("/1/timestamp").isNumber()).isTrue();
  }

  @Test
  default void anOffsetCountsFromTheEndOnlyIfTheReplyNamesTheOrder() {
    ContractChat chat = gateway().ask("count to 3 fast");
    chat.resumeIdle();

    JsonNode page = page(chat, "order=latest&include_compacted=true&limit=1&offset=1");
    boolean fromEnd = page.at("/pagination/order").asText().equals("latest");
    assertThat(each(page.path("messages"), "/role"))
        .containsExactly(fromEnd ? "user" : "assistant");
    assertThat(each(page(chat, "limit=5&offset=1").path("messages"), "/content"))
        .containsExactly("1 2 3");
    assertThat(page(chat, "limit=5&offset=2").path("messages")).hasToString("[]");
  }

  @Test
  default void aToolsResultNamesItsCall() {
    ContractChat chat = gateway().ask("show off");
    chat.resumeIdle();

    JsonNode rows = page(chat, "limit=3").path("messages");
    assertThat(rows.at("/1/tool_calls/0/id").asText())
        .isNotEmpty()
        .isEqualTo(rows.at("/2/tool_call_id").asText());
    assertThat(rows.at("/1/tool_calls/0/function/arguments").asText()).startsWith("{");
  }

  @Test
  default void aStoppedReplyHasNoFinishReason() {
    ContractChat chat = gateway().ask(ContractChat.LONG_TURN);
    chat.payload("message.delta");
    chat.interrupt();
    chat.resumeIdle();

    assertThat(page(chat, "limit=10").path("messages"))
        .isNotEmpty()
        .noneMatch(row -> row.hasNonNull("finish_reason"));
  }

  @Test
  default void aChatWithoutAPromptIsNotStored() {
    var response =
        gateway().get("/api/sessions/" + gateway().createChat().storedId() + "/messages");

    assertThat(response.status()).isEqualTo(404);
    assertThat(response.body().path("detail").asText()).isEqualTo("Session not found");
  }

  @Test
  default void aResumeCanLeaveOutTheHistory() {
    ContractChat chat = gateway().ask("count to 3 fast");
    assumeTrue(GatewayUnderTest.ready(chat.client()).has("replay_epoch"), "0.19 always sends it");
    chat.resumeIdle();

    JsonNode snapshot =
        chat.client()
            .result("session.resume", Map.of("session_id", chat.storedId(), "omit_messages", true));
    assertThat(snapshot.path("messages")).isEmpty();
    assertThat(snapshot.path("message_count").asInt()).isEqualTo(2);
  }

  @Test
  default void theActiveListDescribesAnIdleChat() {
    ContractChat chat = gateway().ask("count to 3 fast");
    chat.resumeIdle();

    assertThat(chat.client().result("session.active_list", Map.of()).path("sessions"))
        .filteredOn(row -> row.path("id").asText().equals(chat.liveId()))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.path("status").asText()).isEqualTo("idle");
              assertThat(row.path("session_key").asText()).isEqualTo(chat.storedId());
              assertThat(row.path("message_count").asInt()).isEqualTo(2);
              assertThat(row.path("last_active").isNumber()).isTrue();
            });
  }

  @Test
  default void theListStartsWithTheChatThatWasUsedLast() {
    gateway().requireHttp();
    ContractChat older = gateway().ask("count to 3 fast");
    older.resumeIdle();
    gateway().ask("count to 3 fast").resumeIdle();
    ContractChat again = gateway().reconnect(older);
    again.resume();
    again.submit("count to 2 fast");
    again.resumeIdle();

    JsonNode list = again.client().result("session.list", Map.of("limit", 1));
    assertThat(each(list.path("sessions"), "/id")).containsExactly(older.storedId());
  }

  private JsonNode page(ContractChat chat, String query) {
    return gateway().get("/api/sessions/" + chat.storedId() + "/messages?" + query).body();
  }
}
