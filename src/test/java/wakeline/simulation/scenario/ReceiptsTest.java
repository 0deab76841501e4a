package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** Delivery by submission id: exactly once, with no question to the user. */
class ReceiptsTest extends CanonicalScenario {

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSwallowedPromptIsWrittenAgainIdenticallyAndRunsOnce(boolean relaunch) {
    swallow(Dialect.CANONICAL, "hello");
    if (relaunch) {
      relaunch();
    }

    comeOnline();
    untilIdle();
    world.network.deliverLate();
    pass(10);

    assertThat(submitsOf("hello")).hasSize(3);
    assertThat(submitsOf("hello").get(2))
        .isEqualTo(submitsOf("hello").get(1))
        .isNotEqualTo(submitsOf("hello").get(0));
    assertThat(ran()).containsExactly("hello", "hello");
    assertThat(states).noneMatch(State::needsUser);
  }

  /** A gateway that shows the id needs no second write, which another sign-in would run twice. */
  @ParameterizedTest
  @CsvSource({"true, 1", "false, 2"})
  void aPromptWhoseReplyWasLostHasRunOnce(boolean stampsRows, int writes) {
    beginAfterOneTurn(Dialect.CANONICAL);
    world.gateway.stampsRows = stampsRows;
    at("prompt.submit", () -> world.network.cut(Direction.DOWN));
    world.network.at(frame -> frame.at("/result/admission_id").isTextual(), world::killApp);
    send("yes");
    pass(60);

    relaunch();

    untilIdle();
    assertThat(submitsOf("yes")).hasSize(writes);
    assertThat(ran()).containsExactly("hello", "yes");
    assertThat(finished)
        .containsExactly(new TurnResult("yes", TurnEnding.UNKNOWN, "All right", ""));
  }

  @Test
  void theSameWordsFromAnotherClientAreNotTakenForOurs() {
    swallow(Dialect.CANONICAL, "yes");
    anotherClientSays("yes");
    pass(5);

    comeOnline();

    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes", "yes");
  }

  @ParameterizedTest
  @CsvSource({"yes, 1", "no, 0"})
  void afterAnHourItAsksAndOnlyAnEditChangesTheId(String text, int again) {
    String id = swallow(Dialect.CANONICAL, "yes");
    pass(3700);
    comeOnline();
    untilFirstMessageIs(State.HELD);

    world.chats.release(chat, id, text, _ -> {});

    untilIdle();
    assertThat(submitsOf("yes")).hasSize(1 + again).containsOnly(submitsOf("yes").getFirst());
    assertThat(ran()).containsExactly("hello", text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"runtime_draining", "queue_full", "storage_unavailable"})
  void aPassingRefusalIsWaitedOut(String reason) {
    beginAfterOneTurn(Dialect.CANONICAL);
    process().submitsFail = reason;
    world.gateway.stampsRows = false;
    send("yes");
    pass(20);

    process().submitsFail = "";

    untilIdle();
    assertThat(submitsOf("yes")).hasSizeBetween(1, 15);
    assertThat(ran()).containsExactly("hello", "yes");
    assertThat(states).noneMatch(State::needsUser);
  }

  @Test
  void aLastingRefusalIsShownWithItsReason() {
    beginAfterOneTurn(Dialect.CANONICAL);
    process().submitsFail = "invalid_params";

    send("yes");

    untilFirstMessageIs(State.REFUSED);
    assertThat(view().outbox().getFirst().reason()).contains("invalid_params");
  }

  @Test
  void aRefusalOfTheSecondWriteDoesNotMakeTheMessageUnsent() {
    swallow(Dialect.CANONICAL, "yes");
    process().submitsFail = "runtime_draining";
    states.clear();
    comeOnline();
    pass(20);
    assertThat(submitsOf("yes")).hasSizeGreaterThan(2);

    world.network.deliverLate();
    process().submitsFail = "";

    untilIdle();
    assertThat(states).containsExactly(State.ACCEPTED);
    assertThat(submitsOf("yes")).containsOnly(submitsOf("yes").getFirst());
  }

  @ParameterizedTest
  @CsvSource({"OLD, CANONICAL", "STANDALONE, CANONICAL", "CANONICAL, STANDALONE"})
  void aDoubtThatSpansTwoDialectsIsNeverSettledByAnotherWrite(Dialect before, Dialect after) {
    swallow(before, "yes");
    restartAs(after);

    comeOnline();

    untilFirstMessageIs(State.UNCONFIRMED);
    pass(60);
    assertThat(submitsOf("yes")).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aSavedChatGoesOnThroughAnUpgradeAndBack(Dialect serve) {
    beginAfterOneTurn(serve);

    for (Dialect dialect : new Dialect[] {Dialect.CANONICAL, serve, Dialect.CANONICAL}) {
      restartAs(dialect);
      pass(0.1);
      send("count 3");
      untilIdle();
    }

    assertThat(submitsOf("count 3"))
        .map(params -> params.has("submission_id"))
        .containsExactly(true, false, true);
    assertThat(finished)
        .hasSize(3)
        .extracting(TurnResult::ending)
        .containsOnly(TurnEnding.ANSWERED);
    assertThat(world.gateway.chats).hasSize(1);
    assertTranscriptIsTheGateways();
  }

  /** The message is written, and stays in the network. */
  private String swallow(Dialect dialect, String text) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", world.network::goOffline);
    String id = send(text);
    pass(1);
    return id;
  }
}
