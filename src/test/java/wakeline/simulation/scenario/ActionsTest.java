package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.ChatActions;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.view.ChatListState;
import wakeline.link.CallResult;
import wakeline.simulation.SimulatedStore;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** Deleting, steering and choosing a model, where the link or the timing is against them. */
class ActionsTest extends ChatScenario {
  private static final LanguageModel SMALL = new LanguageModel("small", "acme", "Acme");

  @Test
  void aDeletionLosesOnlyTheMessagesThatWereAgreedTo() {
    beginAfterOneTurn(Dialect.OLD);
    world.chats.pauseSending(Set.of(chat), "Wait.");
    send("unsent");

    assertThat(delete(0).toString()).contains("unsent message");
    assertThat(view().outbox()).hasSize(1);
    assertThat(delete(1)).isEqualTo(new CallResult.Ok<>(true));

    world.chats.pauseSending(Set.of(chat), "");
    pass(30);
    assertThat(world.gateway.chats).isEmpty();
    assertThat(world.disk.has(chat)).isFalse();
    assertThat(world.chats.listState().get().rows())
        .map(ChatListState.Row::id)
        .containsExactly(view().id());
    assertThat(calls("prompt.submit")).isOne();
  }

  @Test
  void aChatIsNotDeletedDuringATurnNorLaterForAClickOnADeadLink() {
    beginAfterOneTurn(Dialect.STANDALONE);
    send("count 50");
    until(() -> !liveText().isEmpty());
    assertThat(delete(1).toString()).contains("Stop that first");
    untilIdle();

    world.network.goOffline();
    assertThat(delete(0)).isEqualTo(new CallResult.NeverSent<>());
    comeOnline();
    send("still here");
    untilIdle();

    assertThat(calls("session.delete")).isZero();
    assertThat(lastRun().prompt).isEqualTo("still here");
  }

  @Test
  void aDraftAloneIsDeletedOffline() {
    begin(Dialect.OLD);
    world.network.goOffline();
    world.chats.setDraft(chat, "a thought");
    pass(1);

    assertThat(delete(0)).isEqualTo(new CallResult.Ok<>(true));
    pass(5);

    assertThat(world.disk.has(chat)).isFalse();
  }

  @ParameterizedTest
  @EnumSource
  void steeringBeforeAToolResultIsRead(Dialect dialect) {
    beginAfterOneTurn(dialect);
    send("work 5");
    pass(2);

    assertThat(steer("faster")).isEqualTo(new CallResult.Ok<>(true));
    assertThat(actions().composerState().get().steering()).containsExactly("faster");

    untilIdle();
    assertThat(actions().composerState().get().steering()).isEmpty();
    assertThat(steer("too late")).isEqualTo(new CallResult.Ok<>(false));
    assertThat(calls("session.steer")).isOne();
  }

  @Test
  void steeringThatAStopThrowsAwayComesBackAndLeavesTheDraft() {
    beginAfterOneTurn(Dialect.STANDALONE);
    send("count 200");
    until(() -> !liveText().isEmpty());
    steer("yes");
    world.chats.setDraft(chat, "yes, and");

    world.chats.stop(chat, _ -> {});
    untilFirstMessageIs(OutboxMessage.State.REFUSED);
    pass(1);
    relaunch();

    assertThat(view().outbox()).map(OutboxMessage::text).containsExactly("yes");
    assertThat(view().draft()).isEqualTo("yes, and");
  }

  @Test
  void steeringComesBackIfItsChatVanishesDuringTheTurn() {
    beginAfterOneTurn(Dialect.STANDALONE);
    send("count 200");
    until(() -> !liveText().isEmpty());
    steer("faster");

    world.gateway.process().crash();
    world.gateway.chats.clear();
    world.gateway.start();
    pass(60);

    assertThat(view().outbox()).map(OutboxMessage::text).containsExactly("count 200", "faster");
  }

  @Test
  void aModelChosenBeforeTheFirstMessageOutlastsTheGatewayForgettingTheChat() {
    begin(Dialect.OLD);
    use(SMALL);
    world.network.reset();
    world.network.goOffline();
    send("hello");
    pass(60);

    comeOnline();
    untilIdle();

    List<JsonNode> choices = paramsOf("config.set");
    assertThat(choices)
        .map(it -> it.get("value").asText())
        .containsExactly("small --provider acme --session", "small --provider acme --session");
    assertThat(choices.getLast().get("session_id"))
        .isEqualTo(paramsOf("prompt.submit").getFirst().get("session_id"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"big --global", "--global", "big--global", "big\u00a0—global", ""})
  void aNameThatHermesCouldReadAsAFlagIsNeverSent(String name) {
    begin(Dialect.OLD);

    assertThat(use(new LanguageModel(name, "", "")).toString()).contains("not a model's name");
    assertThat(calls("config.set")).isZero();
  }

  @Test
  void theCanonicalDialectChangesAChatByMutations() {
    beginAfterOneTurn(Dialect.CANONICAL);

    use(SMALL);
    this.<CallResult<String>>resultOf(done -> actions().rename(chat, "Trip", done));
    assertThat(view().title()).isEqualTo("Trip");
    delete(0);

    assertThat(paramsOf("session.mutate"))
        .map(it -> it.get("operation").asText() + it.get("payload") + it.has("expected_generation"))
        .containsExactly(
            "model{\"model\":\"small\",\"provider\":\"acme\"}true",
            "rename{\"title\":\"Trip\"}false",
            "delete{}true");
  }

  @Test
  void aChatThatIsGoneFromTheGatewayIsNotSaidToBeUndeleted() {
    beginAfterOneTurn(Dialect.OLD);
    world.disk.full = true;

    CallResult<Boolean> result = resultOf(done -> actions().delete(chat, 0, done));

    assertThat(world.gateway.chats).isEmpty();
    var failed = (CallResult.Failed<?>) result;
    assertThat(failed.isPartlyDone()).isTrue();
    assertThat(failed.message()).contains("was deleted on the gateway", SimulatedStore.FULL);
  }

  @Test
  void aDraftThatCannotBeSavedSaysSoUntilItIs() {
    begin(Dialect.OLD);
    world.disk.full = true;
    world.chats.setDraft(chat, "a thought");
    pass(1);
    assertThat(actions().composerState().get().draftProblem()).isEqualTo(SimulatedStore.FULL);

    world.disk.full = false;
    world.chats.flush();
    pass(1);

    assertThat(actions().composerState().get().draftProblem()).isEmpty();
    relaunch();
    assertThat(view().draft()).isEqualTo("a thought");
  }

  private ChatActions actions() {
    return world.chats.actions();
  }

  private CallResult<Boolean> delete(int unsent) {
    return resultOf(done -> actions().delete(chat, unsent, done));
  }

  private CallResult<Boolean> steer(String text) {
    return resultOf(done -> actions().steer(chat, text, done));
  }

  private CallResult<LanguageModel.Change> use(LanguageModel model) {
    return resultOf(done -> actions().useModel(chat, model, "", done));
  }
}
