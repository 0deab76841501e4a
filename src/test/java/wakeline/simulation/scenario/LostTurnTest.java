package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.RequestCard;
import wakeline.simulation.gateway.Admission;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** A canonical gateway that crashed holds the chat until the user has decided about its turn. */
class LostTurnTest extends CanonicalScenario {
  private static final String RESOLVE = "prompt.resolve_unknown";

  @Test
  void sendAgainLetsItGoAndUsesANewId() {
    String id = cutOff();
    send("later");
    pass(600);
    assertThat(calls(RESOLVE)).isZero();
    assertThat(asked).isEmpty();
    assertThat(view().outbox())
        .extracting(OutboxMessage::state)
        .containsExactly(State.CUT_OFF, State.WAITING);

    world.chats.release(chat, id, "count 100", _ -> {});

    untilIdle();
    assertThat(calls(RESOLVE)).isEqualTo(1);
    assertThat(submitsOf("count 100")).hasSize(2).doesNotHaveDuplicates();
    assertThat(finished)
        .extracting(TurnResult::ending)
        .containsExactly(TurnEnding.CUT_OFF, TurnEnding.ANSWERED, TurnEnding.ANSWERED);
    assertTranscriptIsTheGateways();
  }

  @Test
  void aDiscardSaidOfflineReachesTheGatewayThoughTheChatIsClosed() {
    String id = cutOff();
    world.network.reset();
    world.network.goOffline();
    world.chats.withdraw(chat, id, _ -> {});
    openNew();
    pass(30);

    comeOnline();

    until(() -> session().chat().admissions.getFirst().status == Admission.Status.TERMINAL);
    assertThat(asked).isEmpty();
    assertThat(ran()).containsExactly("count 100");
  }

  @Test
  void aPromptThatWasOnlyQueuedRunsAfterTheCrashWithNoQuestion() {
    beginAfterOneTurn(Dialect.CANONICAL);
    world.gateway.onAdmit = _ -> world.time.execute(() -> restartAs(Dialect.CANONICAL));

    send("yes");

    untilIdle();
    assertThat(ran()).containsExactly("hello", "yes");
    assertThat(states).noneMatch(State::needsUser);
  }

  @Test
  void anotherClientsTurnIsAskedAboutAndOnlyTheOfferedChoiceLetsItGo() {
    beginAfterOneTurn(Dialect.CANONICAL);
    anotherClientSays("count 100");
    until(() -> !liveText().isEmpty());
    restartAs(Dialect.CANONICAL);
    send("next");
    until(() -> !asked.isEmpty());
    var card = (Request.Questions) asked.getFirst();
    Request.Question question = card.questions().getFirst();
    assertThat(question.text()).contains("count 100");

    for (List<String> picks : List.of(List.<String>of(), List.of("what?"))) {
      world.chats.answer(chat, card.id(), new Request.QuestionAnswers(List.of(picks)));
      pass(30);
      assertThat(view().requests()).singleElement().matches(RequestCard::waits);
    }
    assertThat(submitsOf("next")).isEmpty();

    world.chats.answer(chat, card.id(), new Request.QuestionAnswers(List.of(question.choices())));
    untilIdle();
    assertThat(ran()).containsExactly("hello", "count 100", "next");
    assertThat(finished)
        .extracting(TurnResult::ending)
        .containsExactly(TurnEnding.CUT_OFF, TurnEnding.ANSWERED);
  }

  private String cutOff() {
    begin(Dialect.CANONICAL);
    String id = send("count 100");
    until(() -> !liveText().isEmpty());
    restartAs(Dialect.CANONICAL);
    untilFirstMessageIs(State.CUT_OFF);
    return id;
  }
}
