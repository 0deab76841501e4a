package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnResult;
import wakeline.simulation.SimulatedStore;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.store.StoreResult;

/** What the user can do to a message that has not gone, and what the disk can. */
class OutboxTest extends ChatScenario {

  @ParameterizedTest
  @CsvSource({"58, 1", "61, 0"})
  void aMessageThatHasWaitedOverAnHourAsksFirst(int minutes, int goesByItself) {
    begin(Dialect.STANDALONE);
    world.network.goOffline();
    String id = send("deploy");
    pass(minutes * 60);

    comeOnline();
    pass(40);
    assertThat(ran()).hasSize(goesByItself);

    world.chats.release(chat, id, "deploy", _ -> {});
    untilIdle();
    assertThat(ran()).containsExactly("deploy");
  }

  @Test
  void aHeldMessageKeepsItsPlaceAndGoesAsEditedAndAWithdrawnOneNeverGoes() {
    begin(Dialect.OLD);
    world.network.goOffline();
    String first = send("frist");
    String second = send("never mind");
    send("third");
    world.chats.hold(chat, first);
    world.chats.withdraw(chat, second, _ -> {});
    comeOnline();
    pass(60);
    assertThat(ran()).isEmpty();

    world.chats.release(chat, first, "first", _ -> {});

    untilIdle();
    assertThat(ran()).containsExactly("first", "third");
    assertThat(view().title()).isEqualTo("first");
  }

  @Test
  void anAcceptedMessageCannotBeWithdrawn() {
    begin(Dialect.OLD);
    String id = send("work 5");
    untilFirstMessageIs(State.ACCEPTED);
    List<StoreResult<OutboxMessage>> result = new ArrayList<>();

    world.chats.withdraw(chat, id, result::add);
    pass(1);

    assertThat(result)
        .containsExactly(new StoreResult.Failed<>("The gateway already has this message."));
  }

  @Test
  void aRefusedMessageHoldsBackTheLaterOnesUntilTheUserDecides() {
    begin(Dialect.OLD);
    world.gateway.refusesFiles = "No space left";
    StoreResult<Attachment> file =
        resultOf(done -> world.chats.actions().attach(chat, "plan.txt", new byte[] {1}, done));
    trySend("read this", ((StoreResult.Ok<Attachment>) file).value());
    send("now do it");
    untilFirstMessageIs(State.REFUSED);
    pass(30);
    assertThat(ran()).isEmpty();

    world.gateway.refusesFiles = "";
    world.chats.release(chat, view().outbox().getFirst().id(), "read this", _ -> {});
    untilIdle();

    assertThat(ran())
        .satisfiesExactly(
            first -> assertThat(first).contains("read this"),
            second -> assertThat(second).isEqualTo("now do it"));
  }

  @Test
  void aDraftThatTheDiskRefusedIsReportedFromAnyChatAndSavedLater() {
    begin(Dialect.OLD);
    world.disk.full = true;
    world.disk.commitTakes = Duration.ofSeconds(3);
    world.chats.setDraft(chat, "a thought");
    openNew();
    pass(5);
    for (int second = 0; second < 10; second++) {
      assertThat(world.chats.listState().get().problem()).contains(SimulatedStore.FULL);
      pass(1);
    }

    world.disk.full = false;
    world.disk.commitTakes = Duration.ofMillis(5);
    pass(10);

    assertThat(world.chats.listState().get().problem()).isEmpty();
    relaunch();
    assertThat(view().draft()).isEqualTo("a thought");
  }

  @Test
  void aHoldThatTheDiskRefusedIsSavedLater() {
    begin(Dialect.OLD);
    world.network.goOffline();
    String id = send("not yet");
    world.disk.full = true;
    world.chats.hold(chat, id);
    pass(5);
    world.disk.full = false;
    pass(5);

    relaunch();
    comeOnline();
    pass(30);

    assertThat(ran()).isEmpty();
  }

  @Test
  void aFullDiskRefusesTheTextAndLeavesItInTheBox() {
    begin(Dialect.STANDALONE);
    world.chats.setDraft(chat, "precious");
    world.disk.full = true;

    assertThat(trySend("precious")).isEqualTo(new StoreResult.Failed<>(SimulatedStore.FULL));

    pass(10);
    assertThat(view().draft()).isEqualTo("precious");
    assertThat(ran()).isEmpty();
  }

  @Test
  void aMessageWaitsWhileTheDiskCannotRecordThatItIsBeingSent() {
    begin(Dialect.STANDALONE);
    send("yes");
    world.disk.full = true;

    pass(9);
    assertThat(view().outbox())
        .extracting(OutboxMessage::reason)
        .containsExactly(SimulatedStore.FULL);
    assertThat(ran()).isEmpty();

    world.disk.full = false;
    untilIdle();
    assertThat(ran()).containsExactly("yes");
  }

  @Test
  void anEditThatTheDiskRefusedDoesNotGoLater() {
    begin(Dialect.STANDALONE);
    world.network.goOffline();
    String id = send("old words");
    world.disk.full = true;
    world.chats.release(chat, id, "new words", _ -> {});
    pass(1);

    world.disk.full = false;
    comeOnline();
    pass(60);

    assertThat(view().outbox()).extracting(OutboxMessage::text).containsExactly("old words");
    assertThat(ran()).isEmpty();
  }

  @Test
  void aFinishedMessageThatAFullDiskKeptDoesNotReturnAfterLaterOnes() {
    begin(Dialect.STANDALONE);
    send("work 2");
    pass(1);
    world.disk.full = true;
    untilIdle();
    pass(1);
    world.disk.full = false;
    send("fail");
    untilIdle();
    pass(1);

    relaunch();
    pass(5);

    assertThat(finished).extracting(TurnResult::prompt).containsExactly("work 2", "fail");
  }

  @Test
  void theSizeLimitCountsBytes() {
    begin(Dialect.STANDALONE);
    world.network.goOffline();
    String largest = "é".repeat(OutboxMessage.MAX_BYTES / 2);

    assertThat(trySend(largest)).isInstanceOf(StoreResult.Ok.class);
    assertThat(trySend(largest + "x"))
        .isEqualTo(new StoreResult.Failed<>("The message is over the limit of 1 MiB."));
    assertThat(trySend(" \n")).isEqualTo(new StoreResult.Failed<>("The message is empty."));
  }

  @Test
  void theThousandAndFirstWaitingMessageIsRefused() {
    begin(Dialect.STANDALONE);
    world.network.goOffline();
    for (int i = 0; i < 1_000; i++) {
      send("message " + i);
    }

    assertThat(trySend("one more"))
        .isEqualTo(
            new StoreResult.Failed<>("1,000 messages are already waiting, which is the limit."));
    assertThat(view().outbox()).hasSize(1_000);
  }

  @Test
  void eachChatsDraftSurvivesAKill() {
    beginAfterOneTurn(Dialect.OLD);
    world.chats.setDraft(chat, "half a thought");
    String other = openNew();
    world.chats.setDraft(other, "another");
    pass(0.5);

    relaunch();

    assertThat(view().draft()).isEqualTo("half a thought");
    world.chats.open(other);
    pass(0.1);
    assertThat(view().draft()).isEqualTo("another");
  }

  @Test
  void sentTextDoesNotComeBackAsADraft() {
    begin(Dialect.OLD);
    world.chats.setDraft(chat, "yes");
    send("yes");
    untilIdle();

    relaunch();

    assertThat(view().draft()).isEmpty();
  }

  @Test
  void askingForANewChatAgainReusesTheBlankOne() {
    begin(Dialect.OLD);

    assertThat(openNew()).isEqualTo(chat);
    world.chats.send(chat, "yes", _ -> {});
    assertThat(openNew()).isNotEqualTo(chat);
  }
}
