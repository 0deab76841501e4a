package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.hermes.discovery.StandaloneFallback;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** Builds of the canonical listener that lack something which Wakeline would use. */
class CanonicalBuildsTest extends CanonicalScenario {

  @Test
  void onlyWhatTheRuntimeDescribesIsUsed() {
    begin(Dialect.CANONICAL);
    ((ArrayNode) process().description.at("/session_create/sources")).removeAll().add("cli");
    ((ArrayNode) process().description.get("capabilities"))
        .removeAll()
        .add("durable-admission-v1")
        .add("session-transcript-v1");
    process().lacks.add("session.events.since");
    relaunch();
    chat = openNew();
    send("count 50");
    until(() -> !liveText().isEmpty());
    relaunch();
    untilIdle();

    assertThat(ran()).containsExactly("count 50");
    assertThat(view().history()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"runtime.describe", "omit_messages", "scope"})
  void aListenerThatTurnsDownANeededCallIsLeftForAStandaloneServer(String lacking) {
    beginAfterOneTurn(Dialect.CANONICAL);
    var route = new Fallback(true);
    turnDown(lacking, route);
    relaunch();
    until(() -> !world.standaloneSwitch.notice().get().isEmpty());
    pass(1);
    assertThat(world.chats.listState().get().problem()).isEmpty();
    send("next");
    untilIdle();

    assertThat(world.standaloneSwitch.notice().get())
        .contains("through the chat server", route.refused);
    assertThat(ran()).containsExactly("hello", "next");
    assertThat(submitsOf("next")).singleElement().matches(it -> !it.has("submission_id"));
    assertThat(route.searches).isOne();
  }

  @Test
  void aPromptThatWasTurnedDownIsNotResentToTheStandaloneServer() {
    beginAfterOneTurn(Dialect.CANONICAL);
    turnDown("submission_id", new Fallback(true));
    send("pay the bill");
    pass(60);

    assertThat(world.standaloneSwitch.notice().get()).contains("prompt.submit");
    assertThat(submitsOf("pay the bill")).hasSize(1);
    assertThat(view().outbox().getFirst().state()).isEqualTo(State.REFUSED);
  }

  @Test
  void aPromptThatIsInvalidByItsContentChangesNoServer() {
    beginAfterOneTurn(Dialect.CANONICAL);
    var route = new Fallback(true);
    world.fallback = route;
    process().submitsFail = "invalid_params";
    send("odd");
    untilFirstMessageIs(State.REFUSED);
    pass(5);

    assertThat(route.searches).isZero();
  }

  @Test
  void withNoStandaloneServerTheLinkStaysAndSearchesAreSpaced() {
    beginAfterOneTurn(Dialect.CANONICAL);
    var route = new Fallback(false);
    turnDown("omit_messages", route);
    relaunch();
    send("waits");
    pass(100);

    assertThat(route.searches).isBetween(2, 4);
    assertThat(calls("runtime.describe")).isEqualTo(2);
    assertThat(world.standaloneSwitch.notice().get()).isEmpty();
  }

  @Test
  void aFirstPromptInDoubtIsNotSentAgainToAServerThatLacksItsChat() {
    begin(Dialect.CANONICAL);
    world.gateway.onAdmit = _ -> world.network.goOffline();
    send("pay the bill");
    pass(1);
    world.gateway.onAdmit = _ -> {};
    world.gateway.chats.clear();
    restartAs(Dialect.STANDALONE);
    comeOnline();
    pass(120);

    assertThat(submitsOf("pay the bill")).hasSize(1);
    assertThat(view().outbox().getFirst().state()).isEqualTo(State.UNCONFIRMED);
  }

  @ParameterizedTest
  @CsvSource({"CANONICAL, STANDALONE", "STANDALONE, CANONICAL"})
  void aFirstPromptInDoubtIsNotSentAgainWhenItsDialectReturns(Dialect first, Dialect second) {
    begin(first);
    world.gateway.onAdmit = _ -> world.network.goOffline();
    send("pay the bill");
    pass(1);
    world.gateway.onAdmit = _ -> {};
    world.gateway.chats.clear();
    restartAs(second);
    comeOnline();
    pass(120);

    world.gateway.chats.clear();
    restartAs(first);
    pass(120);

    assertThat(submitsOf("pay the bill")).hasSize(1);
    assertThat(view().outbox().getFirst().state()).isEqualTo(State.UNCONFIRMED);
  }

  private void turnDown(String lacking, StandaloneFallback route) {
    world.gateway.onBadCall = _ -> {};
    world.fallback = route;
    process().lacks.add(lacking);
  }

  /** The listener goes on serving its sockets, so only a new dial reaches the other server. */
  private final class Fallback implements StandaloneFallback {
    private final boolean exists;
    private String refused;
    private int searches;

    Fallback(boolean exists) {
      this.exists = exists;
    }

    @Override
    public boolean useStandalone(String call) {
      searches++;
      if (exists) {
        refused = call;
        world.gateway.installed = Dialect.STANDALONE;
        world.gateway.start();
      }
      return exists;
    }

    @Override
    public Optional<String> refusedCall() {
      return Optional.ofNullable(refused);
    }
  }
}
