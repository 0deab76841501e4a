package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** A chat stays the same chat, whatever the gateway does to its ids. */
class ChatIdentityTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aReapedChatIsResumedUnnoticed(Dialect dialect) {
    beginAfterOneTurn(dialect);
    reap();

    send("yes");
    comeOnline();

    untilIdle();
    assertThat(world.gateway.chats).hasSize(1);
    assertThat(states).containsExactly(State.WAITING, State.SENDING, State.ACCEPTED);
    assertTranscriptIsTheGateways();
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aChatThatWasNeverStoredIsCreatedAgainAndItsLostPromptGoes(Dialect dialect) {
    begin(dialect);
    at("prompt.submit", world.network::goOffline);
    send("yes");
    untilFirstMessageIs(State.SENDING);
    pass(1);
    reap();

    comeOnline();

    untilIdle();
    assertThat(calls("session.create")).isEqualTo(2);
    assertThat(ran()).containsExactly("yes");
    assertThat(states).doesNotContain(State.UNCONFIRMED);
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aMessageToAVanishedChatIsRefusedAndNotSentToANewOne(Dialect dialect) {
    beginAfterOneTurn(dialect);
    reap();
    world.gateway.chats.clear();

    send("and then?");
    comeOnline();

    untilFirstMessageIs(State.REFUSED);
    assertThat(view().problem()).contains("no longer has this chat");
    assertThat(view().history()).hasSize(2);
    assertThat(calls("session.create")).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aMovedStoredIdIsFollowedAcrossALaunch(Dialect dialect) {
    beginAfterOneTurn(dialect);
    world.gateway.sessions().getFirst().move();
    pass(1);
    world.gateway.chats.getFirst().ids.removeFirst();
    reap();
    comeOnline();

    relaunch();
    send("yes");

    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes");
    assertThat(world.gateway.chats).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void historyIsReadableAfterAnOfflineLaunch(Dialect dialect) {
    beginAfterOneTurn(dialect);
    pass(1);
    world.network.goOffline();

    relaunch();

    assertThat(view().loading()).isFalse();
    assertThat(view().history())
        .containsExactly(new Entry.Prompt("hello"), new Entry.Reply("All right"));
  }

  private void reap() {
    world.network.reset();
    world.network.goOffline();
    until(() -> world.gateway.sessions().isEmpty());
  }
}
