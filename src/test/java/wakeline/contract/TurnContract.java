package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A turn's events, and how it ends or is picked up again. */
interface TurnContract extends Contract {
  @Test
  default void aTurnStartsStreamsAndCompletes() {
    ContractChat chat = gateway().ask("count to 4 fast");
    JsonNode completion = chat.completion();

    assertThat(chat.events())
        .map(event -> event.path("type").asText())
        .filteredOn(type -> type.startsWith("message."))
        .containsExactly(
            "message.start",
            "message.delta",
            "message.delta",
            "message.delta",
            "message.delta",
            "message.complete");
    assertThat(chat.streamed()).isEqualTo("1 2 3 4");
    assertThat(completion.path("text").asText()).isEqualTo("1 2 3 4");
    assertThat(completion.path("status").asText()).isEqualTo("complete");
  }

  @Test
  default void textComesBackAsItWasSent() {
    String prompt = "naïve \"quotes\" 🌊\nand a second line";
    ContractChat chat = gateway().ask(prompt);
    assertThat(chat.completion().path("text").asText()).contains("You said: " + prompt);
    assertThat(chat.resumeIdle().at("/messages/0/text").asText()).isEqualTo(prompt);
  }

  @Test
  default void aModelFailureCompletesTheTurnAndKeepsThePrompt() {
    ContractChat chat = gateway().ask("fail now");
    assertThat(chat.completion().path("status").asText()).isEqualTo("error");
    assertThat(chat.completion().path("text").asText("")).isNotEmpty();
    assertThat(chat.resumeIdle().at("/messages/0/text").asText()).isEqualTo("fail now");
  }

  @Test
  default void anInterruptEndsTheTurnAndKeepsWhatWasSaid() {
    ContractChat chat = gateway().ask(ContractChat.LONG_TURN);
    chat.payload("message.delta");
    assertThat(chat.interrupt().path("status").asText()).isEqualTo("interrupted");

    assertThat(chat.completion().path("status").asText()).isEqualTo("interrupted");
    String kept = chat.resumeIdle().at("/messages/1/text").asText();
    assertThat(kept).startsWith("1").isNotEqualTo(ContractChat.countTo(2000));
    assertThat(ContractChat.countTo(2000)).startsWith(kept);
  }

  @Test
  default void aResumeInMidTurnHasTheTextSoFarAndThenTheRestWithNoHole() {
    ContractChat dropped = gateway().ask(ContractChat.LONG_TURN);
    dropped.payload("message.delta");
    ContractChat chat = gateway().reconnect(dropped);
    assertThat(chat.events()).as("events before the resume").isEmpty();

    JsonNode snapshot = chat.resume();
    assertThat(snapshot.path("session_id").asText()).isEqualTo(chat.liveId());
    assertThat(snapshot.path("running").asBoolean()).isTrue();
    assertThat(snapshot.at("/inflight/user").asText()).isEqualTo(ContractChat.LONG_TURN);
    assertThat(snapshot.at("/inflight/streaming").asBoolean()).isTrue();
    String soFar = snapshot.at("/inflight/assistant").asText();
    int reached = soFar.split(" ", -1).length;
    assertThat(soFar).isEqualTo(ContractChat.countTo(reached));

    // A delta may be both in the snapshot and live, but never in neither.
    String next = " " + (reached + 1);
    String later = " " + (reached + 2);
    chat.client().await(later, frame -> frame.at("/params/payload/text").asText().equals(later));
    assertThat(chat.streamed()).contains(next + later);

    chat.interrupt();
    assertThat(chat.completion().path("status").asText()).isEqualTo("interrupted");
  }

  @Test
  default void aTurnFinishesAndIsStoredWithNobodyConnected() {
    gateway().requireHttp();
    ContractChat chat = gateway().ask("count to 10");
    chat.client().close();

    String route = "/api/sessions/" + chat.storedId() + "/messages";
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                assertThat(each(gateway().get(route).body().path("messages"), "/content"))
                    .containsExactly("count to 10", ContractChat.countTo(10)));
  }
}
