package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.link.LinkStatus;
import wakeline.simulation.ProcessLoop.Suspend;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.ServeSession;
import wakeline.simulation.gateway.ServeStream;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.SimulatedJson;
import wakeline.simulation.gateway.StoredChat;

/** What a turn did while the link was down, slow or taken. */
class CatchUpTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource
  void aFrozenGatewayKeepsItsSocketAndGivesItsWholeAnswer(Dialect dialect) {
    begin(dialect);
    send("count 100");
    until(() -> !liveText().isEmpty());

    world.gateway.process().loop().suspend();
    pass(25);
    assertThat(world.link.status().get().state()).isEqualTo(LinkStatus.State.DOUBTFUL);
    world.gateway.process().loop().resume(Suspend.COUNTS);

    untilIdle();
    assertThat(calls("client.capabilities")).as("sockets that became current").isEqualTo(1);
    assertThat(finished)
        .extracting(TurnResult::reply)
        .containsExactly(lastRun().streamed.toString());
  }

  @Test
  void aReconnectDoesNotListTheChatsAgain() {
    beginAfterOneTurn(Dialect.STANDALONE);

    world.network.reset();
    pass(10);

    assertThat(calls("client.capabilities")).isEqualTo(2);
    assertThat(calls("session.list")).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"STANDALONE, 512, false", "STANDALONE, 8, true", "OLD, 0, true"})
  void textFlowsOnAfterACutAndOnlyAnUnreplayedGapIsMarked(
      Dialect dialect, int replayed, boolean gap) {
    begin(dialect);
    world.gateway.replayed = replayed;
    send("count 400");
    until(() -> !liveText().isEmpty());

    world.network.cut(Direction.BOTH);
    pass(3);
    String caughtUp = liveText();
    pass(1);

    assertThat(caughtUp).contains(".55 ");
    assertThat(liveText()).startsWith(caughtUp).contains(".75 ");
    assertThat(lastRun().streamed).startsWith(liveText());
    assertThat(view().running().gap()).isEqualTo(gap);
  }

  @ParameterizedTest
  @CsvSource({
    "OLD, 10, false",
    "OLD, 600, true",
    "STANDALONE, 10, false",
    "STANDALONE, 600, false",
    "STANDALONE, 10, true"
  })
  void aChatOffScreenLearnsThatItsTurnFinishedInTheGap(
      Dialect dialect, int events, boolean restart) {
    begin(dialect);
    send("count " + events);
    untilFirstMessageIs(State.ACCEPTED);
    openNew();
    world.network.goOffline();
    pass(40);
    if (restart) {
      world.gateway.process().crash();
      world.gateway.start();
    }
    leave();

    comeOnline();

    untilIdle();
    assertThat(finished)
        .extracting(TurnResult::reply)
        .containsExactly(lastRun().streamed.toString());
    assertThat(headlines()).containsExactly("Reply finished");
    world.network.goOffline();
    world.chats.open(chat);
    pass(0.1);
    assertTranscriptIsTheGateways();
  }

  @Test
  void aBusyChatThatFallsSilentIsTakenBackOnceAndItsEndIsStillNoticed() {
    begin(Dialect.OLD);
    send("count 600");
    until(() -> !liveText().isEmpty());
    ServeSession session = world.gateway.sessions().getFirst();

    session.join(world.anotherClient());
    pass(5);

    assertThat(liveText()).contains(".90 ");
    assertThat(lastRun().streamed).startsWith(liveText());
    at(
        "session.activate",
        () ->
            world.time.schedule(Duration.ofMillis(15), () -> session.join(world.anotherClient())));
    session.join(world.anotherClient());
    untilIdle();
    assertTranscriptIsTheGateways();
  }

  @Test
  void anotherClientsUndoAndTurnShowAfterAReconnectAlthoughTheCountIsTheSame() {
    beginAfterOneTurn(Dialect.STANDALONE);
    StoredChat stored = world.gateway.chats.getFirst();
    world.network.goOffline();
    pass(1);
    world.submitElsewhere(stored, "other");
    pass(2);
    stored.rows.subList(0, 2).clear();

    comeOnline();
    pass(10);

    assertThat(view().history()).first().isEqualTo(new Entry.Prompt("other"));
    assertTranscriptIsTheGateways();
  }

  @Test
  void aTurnThatIsHeldUpShowsTheGatewaysLatestReason() {
    begin(Dialect.STANDALONE);
    send("work 30");
    pass(1);
    ServeStream stream = world.gateway.sessions().getFirst().stream;

    stream.emit(
        "status.update", SimulatedJson.object().put("kind", "lifecycle").put("text", "Waiting"));
    stream.emit(
        "status.update", SimulatedJson.object().put("kind", "lifecycle").put("text", "Retrying"));
    pass(1);

    assertThat(view().running().entries()).hasSize(2).endsWith(new Entry.Note("Retrying"));
  }

  @Test
  void aLongToolIsNeitherFoughtOverNorTakenForAnApproval() {
    begin(Dialect.OLD);
    send("work 100");

    pass(99);

    assertThat(calls("session.activate")).isZero();
    assertThat(view().running().gap()).isFalse();
    assertThat(asked).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aNightAwayEndsInTheAnswerOrInTheGatewaysOwnInterruption(boolean interrupts) {
    begin(Dialect.STANDALONE);
    world.gateway.interruptsOrphans = interrupts;
    send("count 1000");
    until(() -> !liveText().isEmpty());

    world.app.suspend();
    world.network.reset();
    pass(8 * 3600);
    world.app.resume(Suspend.STOPS_THE_CLOCK);

    untilIdle();
    assertThat(finished)
        .containsExactly(
            new TurnResult(
                "count 1000",
                interrupts ? TurnEnding.STOPPED : TurnEnding.ANSWERED,
                lastRun().streamed.toString(),
                interrupts ? "This turn was interrupted on the gateway, not from here." : ""));
    assertTranscriptIsTheGateways();
  }

  @ParameterizedTest
  @EnumSource
  void theUsersOwnStopIsNoProblem(Dialect dialect) {
    begin(dialect);
    send("count 100");
    until(() -> !liveText().isEmpty());

    world.chats.stop(chat, _ -> {});

    untilIdle();
    assertThat(finished)
        .containsExactly(
            new TurnResult("count 100", TurnEnding.STOPPED, lastRun().streamed.toString(), ""));
  }

  @Test
  void aFailureIsToldAfterTheGatewayHasReapedItsChat() {
    begin(Dialect.STANDALONE);
    world.network.at(
        frame -> frame.at("/params/type").asText().equals("message.start"),
        () -> {
          world.network.reset();
          world.network.goOffline();
        });
    send("fail");
    leave();
    pass(60);

    comeOnline();

    untilIdle();
    assertThat(finished)
        .containsExactly(new TurnResult("fail", TurnEnding.FAILED, "", ServeSession.FAILURE));
    assertThat(headlines()).containsExactly("The turn failed");
    world.inbox.dismiss(inbox());
    pass(0);
    assertThat(inbox()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aTurnThatEndsInABlipIsNoNews(Dialect dialect) {
    begin(dialect);
    send("count 10");
    until(() -> !liveText().isEmpty());

    world.network.cut(Direction.BOTH);

    untilIdle();
    assertThat(inbox()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDeferredChatIsShownFromDiskAndAttachedOnceAllowedOrWrittenIn(boolean written) {
    beginAfterOneTurn(Dialect.OLD);
    pass(5);
    world.killApp();
    frames.clear();
    launch();
    world.chats.setAttachDeferred(true);
    world.chats.open(chat);
    pass(5);
    assertThat(view().history()).hasSize(2);
    assertThat(calls("session.resume") + calls("session.activate")).isZero();

    if (written) {
      send("again");
    } else {
      world.chats.setAttachDeferred(false);
    }
    pass(5);

    assertThat(calls("session.resume") + calls("session.activate")).isPositive();
    assertThat(view().history()).hasSize(written ? 4 : 2);
  }
}
