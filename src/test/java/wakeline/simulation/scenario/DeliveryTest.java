package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.link.ProbeTrigger;
import wakeline.simulation.ProcessLoop.Suspend;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** From Enter to the gateway, once and in order, wherever the link breaks. */
class DeliveryTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource
  void aMessageTypedIntoADeadLinkGoesByItselfOnTheNextSocket(Dialect dialect) {
    beginAfterOneTurn(dialect);
    pass(5);
    world.network.cut(Direction.BOTH);

    send("yes");
    pass(0.9);

    assertThat(states).containsExactly(State.WAITING, State.SENDING, State.ACCEPTED);
    world.network.deliverLate();
    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes");
  }

  @ParameterizedTest
  @EnumSource
  void messagesQueuedOfflineSurviveAKillAndArriveOnceInOrder(Dialect dialect) {
    begin(dialect);
    world.network.goOffline();
    List.of("one", "two", "three").forEach(this::send);

    relaunch();
    assertThat(view().outbox())
        .extracting(OutboxMessage::text)
        .containsExactly("one", "two", "three");
    comeOnline();

    untilIdle();
    assertThat(ran()).containsExactly("one", "two", "three");
  }

  @ParameterizedTest
  @EnumSource
  void aLostAcknowledgementIsMadeUpForFromTheHistory(Dialect dialect) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.DOWN));

    send("yes");
    send("yes");

    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes", "yes");
    assertThat(states).doesNotContain(State.UNCONFIRMED);
    assertThat(finished).hasSize(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aSwallowedPromptIsNotTakenForItsEarlierTwinAndHoldsTheLaterOnes(Dialect dialect) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.BOTH));
    String twin = send("hello");
    send("later");

    pass(600);
    assertThat(view().outbox())
        .extracting(OutboxMessage::state)
        .containsExactly(State.UNCONFIRMED, State.WAITING);
    assertThat(ran()).containsExactly("hello");

    world.chats.release(chat, twin, "hello", _ -> {});
    untilIdle();
    assertThat(ran()).containsExactly("hello", "hello", "later");
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void anUnconfirmedMessageThatArrivesLateIsFound(Dialect dialect) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.BOTH));
    send("yes");
    untilFirstMessageIs(State.UNCONFIRMED);

    world.network.deliverLate();

    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes");
    assertThat(finished).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"OLD, true", "OLD, false", "STANDALONE, true", "STANDALONE, false"})
  void anUnconfirmedMessageCannotArriveOnceTheUserHasDecided(Dialect dialect, boolean sendAgain) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.BOTH));
    String id = send("deploy");
    untilFirstMessageIs(State.UNCONFIRMED);
    if (sendAgain) {
      world.chats.release(chat, id, "deploy", _ -> {});
    } else {
      world.chats.withdraw(chat, id, _ -> {});
    }
    pass(10);

    world.network.deliverLate();
    pass(10);
    send("next");
    untilIdle();

    assertThat(ran())
        .isEqualTo(sendAgain ? List.of("hello", "deploy", "next") : List.of("hello", "next"));
  }

  @ParameterizedTest
  @CsvSource({"OLD, true", "OLD, false", "STANDALONE, true", "STANDALONE, false"})
  void aDiscardedMessageCannotArriveThoughItsChatIsLeftBeforeTheSessionCloses(
      Dialect dialect, boolean quit) {
    beginAfterOneTurn(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.BOTH));
    String id = send("deploy");
    untilFirstMessageIs(State.UNCONFIRMED);
    String left = chat;
    chat = openNew();
    at("session.activate", () -> world.network.cut(Direction.BOTH));
    world.chats.withdraw(left, id, _ -> {});
    pass(0.1);
    if (quit) {
      relaunch();
    } else {
      world.hint(ProbeTrigger.Kind.NETWORK);
    }
    pass(10);

    world.network.deliverLate();
    pass(10);

    assertThat(ran()).containsExactly("hello");
  }

  @Test
  void aPongOlderThanASecondIsNotWrittenOn() {
    beginAfterOneTurn(Dialect.STANDALONE);
    send("yes");
    world.disk.commitTakes = Duration.ofMillis(1_100);
    untilFirstMessageIs(State.SENDING);

    pass(1.5);

    assertThat(states).startsWith(State.WAITING, State.SENDING, State.WAITING);
    assertThat(calls("prompt.submit")).isEqualTo(1);
    world.disk.commitTakes = Duration.ofMillis(5);
    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes");
  }

  @ParameterizedTest
  @EnumSource
  void aSleepBetweenThePongAndTheWriteCostsNoQuestion(Suspend kind) {
    beginAfterOneTurn(Dialect.STANDALONE);
    world.disk.commitTakes = Duration.ofMillis(300);
    send("yes");
    untilFirstMessageIs(State.SENDING);

    world.app.suspend();
    world.network.cut(Direction.BOTH);
    pass(120);
    world.app.resume(kind);

    untilIdle();
    assertThat(states).doesNotContain(State.UNCONFIRMED);
    assertThat(calls("prompt.submit")).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void nothingIsWrittenWhileATurnRuns(Dialect dialect) {
    begin(dialect);
    send("work 30");
    send("next");

    pass(29);

    assertThat(calls("prompt.submit")).isEqualTo(1);
    untilIdle();
    assertThat(finished)
        .extracting(TurnResult::ending)
        .containsExactly(TurnEnding.ANSWERED, TurnEnding.ANSWERED);
  }

  @ParameterizedTest
  @EnumSource
  void aTurnThatDiesWithTheGatewayIsCutOffAndHoldsTheLaterOnes(Dialect dialect) {
    begin(dialect);
    world.gateway.rerunsAfterCrash = false;
    send("count 100");
    send("later");
    until(() -> !liveText().isEmpty());

    world.gateway.process().crash();
    world.gateway.start();
    pass(600);

    assertThat(view().outbox())
        .extracting(OutboxMessage::state)
        .containsExactly(State.CUT_OFF, State.WAITING);
    assertThat(finished)
        .singleElement()
        .extracting(TurnResult::reply)
        .isEqualTo(lastRun().streamed.toString());
    assertThat(ran()).containsExactly("count 100");
  }

  @Test
  void aTurnThatTheGatewayRerunsIsNotCutOff() {
    begin(Dialect.STANDALONE);
    send("count 100");
    until(() -> !liveText().isEmpty());

    world.gateway.process().crash();
    world.gateway.start();

    untilIdle();
    assertThat(states).doesNotContain(State.CUT_OFF);
    assertThat(finished)
        .singleElement()
        .extracting(TurnResult::reply)
        .isEqualTo(lastRun().streamed.toString());
  }

  @Test
  void aCutOffMessageClearsItselfWhenAnUnannouncedRerunAnswersIt() {
    begin(Dialect.STANDALONE);
    send("count 100");
    until(() -> !liveText().isEmpty());
    at("session.resume", () -> world.network.cut(Direction.DOWN));

    world.gateway.process().crash();
    world.gateway.start();
    until(() -> calls("session.resume") > 0);
    world.hint(ProbeTrigger.Kind.NETWORK);

    untilFirstMessageIs(State.CUT_OFF);
    untilIdle();
    assertThat(calls("prompt.submit")).isEqualTo(1);
  }
}
