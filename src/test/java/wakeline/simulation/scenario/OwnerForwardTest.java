package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.simulation.gateway.ServeSession;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** Error 4090, when {@code hermes serve} passes a prompt on to the gateway that owns the chat. */
class OwnerForwardTest extends ChatScenario {

  @Test
  void aPromptThatTheOwnerDidNotConfirmIsLookedForAndNeverSentAgain() {
    sendWhile("SESSION_OWNER_UNCONFIRMED");

    assertThat(view().outbox().getFirst().state()).isEqualTo(State.UNCONFIRMED);
    assertThat(view().outbox().toString()).contains("may still run");
    ServeSession session = world.gateway.sessions().getFirst();
    world.gateway.store(session.chat(), "user", "pay the bill", "");
    world.gateway.store(session.chat(), "assistant", "Paid.", "");
    untilIdle();

    assertTranscriptIsTheGateways();
    assertThat(calls("prompt.submit")).isEqualTo(2);
  }

  @Test
  void aPromptThatTheOwnerCouldNotTakeIsRefusedInHermessWords() {
    sendWhile("SESSION_OWNER_BUSY");

    assertThat(view().outbox().getFirst().state()).isEqualTo(State.REFUSED);
    assertThat(view().outbox().toString())
        .contains("The gateway has this chat.")
        .doesNotContain("SESSION_OWNER");
  }

  private void sendWhile(String reason) {
    beginAfterOneTurn(Dialect.STANDALONE);
    world.gateway.ownerRefusal = reason;
    send("pay the bill");
    pass(1);
    world.gateway.ownerRefusal = "";
    pass(60);
  }
}
