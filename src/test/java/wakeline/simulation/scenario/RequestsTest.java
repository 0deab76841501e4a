package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.RequestCard;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.gateway.SimulatedAgent;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;

/** Approvals and questions across a gap, as events and as server requests. */
class RequestsTest extends ChatScenario {

  @ParameterizedTest
  @EnumSource
  void anApprovalRaisedInAGapAppearsOnceAndCanBeGiven(Dialect dialect) {
    raiseInAGap(dialect, "delete 1");

    var approval = (Request.Approval) waiting();
    assertThat(approval.command()).isEqualTo(pendingCommand());
    assertThat(approval.certain()).isEqualTo(dialect != Dialect.OLD);
    world.network.reset();
    pass(30);
    approve(approval);

    untilIdle();
    assertThat(asked).hasSize(1);
    assertThat(world.gateway.consents)
        .extracting(SimulatedGateway.Consent::command)
        .containsExactly(approval.command());
  }

  @ParameterizedTest
  @EnumSource
  void anApprovalInAHiddenChatIsAnnouncedOnce(Dialect dialect) {
    begin(dialect);
    send("delete 1");
    openNew();

    pass(60);

    assertThat(asked).hasSize(1);
    assertThat(world.chats.listState().get().rows())
        .filteredOn(row -> row.id().equals(chat))
        .extracting(ChatListState.Row::activity)
        .containsExactly(ChatListState.Activity.NEEDS_USER);
  }

  @ParameterizedTest
  @EnumSource
  void aYesOnADeadLinkIsNeverKeptForTheNextCommand(Dialect dialect) {
    Request first = raise(dialect, "delete 2");
    world.network.goOffline();

    approve(first);
    world.time.advance(SimulatedAgent.ANSWER_TIMEOUT.plusSeconds(10));
    comeOnline();
    pass(10);
    world.network.deliverLate();
    approve(first);
    pass(30);

    assertThat(world.gateway.consents).isEmpty();
    assertThat(view().requests())
        .extracting(RequestCard::state)
        .containsExactly(RequestCard.State.EXPIRED, RequestCard.State.OPEN);
    assertThat(((Request.Approval) waiting()).command()).isEqualTo(pendingCommand());
  }

  @Test
  void aYesDoesNotReachACommandThatOnlyAnotherSocketWasShown() {
    Request first = raise(Dialect.OLD, "delete 2");
    pass(10);
    world.gateway.sessions().getFirst().stream.join(world.anotherClient());
    world.time.advance(SimulatedAgent.ANSWER_TIMEOUT.plusSeconds(10));

    approve(first);
    pass(5);

    assertThat(world.gateway.consents).isEmpty();
    assertThat(((Request.Approval) waiting()).command()).isEqualTo(pendingCommand());
  }

  @ParameterizedTest
  @EnumSource
  void anAnswerWhoseReplyIsLostIsNotCalledDoneAndNotRepeated(Dialect dialect) {
    Request first = raise(dialect, "delete 2");
    at(
        dialect == Dialect.STANDALONE ? "request.answer" : "approval.respond",
        () -> world.network.cut(Direction.DOWN));

    approve(first);
    pass(30);

    assertThat(world.gateway.consents).hasSize(1);
    assertThat(view().requests())
        .extracting(RequestCard::state)
        .containsExactly(RequestCard.State.EXPIRED, RequestCard.State.OPEN);
  }

  @ParameterizedTest
  @EnumSource
  void aRequestThatExpiredUnseenIsInTheInbox(Dialect dialect) {
    raise(dialect, "delete 1");
    pass(1);
    leave();
    world.network.goOffline();
    world.time.advance(SimulatedAgent.ANSWER_TIMEOUT.plusSeconds(10));

    comeOnline();

    untilIdle();
    assertThat(headlines())
        .containsExactlyInAnyOrder(
            "An approval ran out of time, unless it was answered elsewhere",
            "A command was blocked and did not run");
  }

  @ParameterizedTest
  @EnumSource(names = {"OLD", "STANDALONE"})
  void aCommandThatWasBlockedWhileTheAppWasClosedIsMarked(Dialect dialect) {
    raise(dialect, "delete 1");
    world.killApp();
    world.time.advance(SimulatedAgent.ANSWER_TIMEOUT.plusSeconds(10));

    relaunch();
    untilIdle();

    assertThat(finished).extracting(TurnResult::blocked).containsExactly(true);
    assertThat(view().history())
        .filteredOn(entry -> entry instanceof Entry.Tool tool && tool.failed())
        .hasSize(1);
  }

  @Test
  void anAllowThatIsHeldBackStopsTheTurnAndApprovesNothingInTheNext() {
    Request first = raise(Dialect.OLD, "delete 2");
    at("approval.respond", () -> world.network.cut(Direction.UP));
    approve(first);
    pass(5);
    approve(first);
    untilIdle();
    assertThat(finished).extracting(TurnResult::ending).containsExactly(TurnEnding.STOPPED);
    assertThat(finished.getFirst().problem()).contains("Wakeline stopped the turn");

    send("delete 1");
    waiting();
    world.network.deliverLate();
    pass(5);

    assertThat(world.gateway.consents).isEmpty();
    assertThat(paramsOf("approval.respond"))
        .filteredOn(params -> params.path("choice").asText().equals("once"))
        .hasSize(1);
  }

  @Test
  void anAllowThatOutlastsItsTurnApprovesNothingInAMessageThatWaited() {
    Request first = raise(Dialect.OLD, "delete 1");
    at("approval.respond", world.network::goOffline);
    approve(first);
    send("delete 1");
    world.time.advance(SimulatedAgent.ANSWER_TIMEOUT.plusSeconds(10));
    comeOnline();
    until(() -> ran().size() == 2);
    waiting();

    world.network.deliverLate();
    pass(5);

    assertThat(world.gateway.consents).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.2, 60})
  void anAllowThatIsHeldBackApprovesNothingAfterARelaunch(double secondsBeforeQuitting) {
    Request first = raise(Dialect.OLD, "delete 2");
    at("approval.respond", world.network::goOffline);
    approve(first);
    pass(secondsBeforeQuitting);
    relaunch();
    comeOnline();
    untilIdle();
    assertThat(finished).extracting(TurnResult::ending).containsExactly(TurnEnding.STOPPED);

    send("delete 1");
    waiting();
    world.network.deliverLate();
    pass(5);

    assertThat(world.gateway.consents).isEmpty();
  }

  @Test
  void anAllowThatWasConfirmedIsNotLookedIntoAfterARelaunch() {
    approve(raise(Dialect.OLD, "delete 2"));
    pass(2);

    relaunch();
    pass(5);

    assertThat(calls("approval.respond")).isOne();
    assertThat(calls("session.interrupt")).isZero();
  }

  @Test
  void aCommandWhoseAllowDidArriveIsNotStoppedHalfway() {
    Request first = raise(Dialect.OLD, "delete 1");
    world.gateway.approvedCommandTakes = Duration.ofSeconds(30);
    at("approval.respond", () -> world.network.cut(Direction.DOWN));

    approve(first);
    untilIdle();

    assertThat(calls("session.interrupt")).isZero();
    assertThat(finished).extracting(TurnResult::ending).containsExactly(TurnEnding.ANSWERED);
  }

  @ParameterizedTest
  @EnumSource
  void aQuestionSeenBeforeAGapCanBeAnsweredAfterIt(Dialect dialect) {
    Request question = raise(dialect, "ask");
    world.network.reset();
    pass(10);

    world.chats.answer(chat, question.id(), new Request.QuestionAnswers(List.of(List.of("blue"))));

    untilIdle();
    assertThat(finished).extracting(TurnResult::reply).containsExactly("Chose blue");
  }

  @Test
  void aQuestionRaisedInAGapIsListedByAStandaloneGateway() {
    raiseInAGap(Dialect.STANDALONE, "ask");

    assertThat(((Request.Questions) waiting()).questions())
        .extracting(Request.Question::text)
        .containsExactly("Which colour?");
  }

  @Test
  void aQuestionRaisedInAGapOnOldHermesIsShownAsOneThatCannotBeAnswered() {
    raiseInAGap(Dialect.OLD, "ask");

    assertThat(((Request.Unanswerable) waiting()).explanation())
        .contains("Which colour?", "Stop the turn");
  }

  private Request raise(Dialect dialect, String prompt) {
    begin(dialect);
    send(prompt);
    return waiting();
  }

  private void raiseInAGap(Dialect dialect, String prompt) {
    begin(dialect);
    at("prompt.submit", () -> world.network.cut(Direction.DOWN));
    send(prompt);
  }

  private Request waiting() {
    until(() -> view().requests().stream().anyMatch(RequestCard::waits));
    List<RequestCard> cards = view().requests().stream().filter(RequestCard::waits).toList();
    assertThat(cards).hasSize(1);
    return cards.getFirst().request();
  }

  private void approve(Request request) {
    world.chats.answer(chat, request.id(), new Request.ApprovalAnswer(Choice.ONCE));
  }

  private String pendingCommand() {
    return world.gateway.chats.getFirst().openCall.subject();
  }
}
