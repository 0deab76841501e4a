package wakeline.simulation.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.simulation.gateway.SimulatedJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.simulation.SimulatedNetwork.Direction;
import wakeline.simulation.ViewChecker;
import wakeline.simulation.gateway.SimulatedGateway.Dialect;
import wakeline.simulation.gateway.StoredChat;

/** Creating, listing and following a chat in the canonical dialect. */
class CanonicalChatTest extends CanonicalScenario {

  @Test
  void aCreateWhoseReplyIsLostLeavesNoSecondChatEvenAfterALaunch() {
    begin(Dialect.CANONICAL);
    at("session.create", () -> world.network.cut(Direction.DOWN));
    send("yes");
    pass(0.2);

    relaunch();

    untilIdle();
    assertThat(calls("session.create")).isEqualTo(2);
    assertThat(world.gateway.chats).hasSize(1);
  }

  @Test
  void aGeneratedTitleShowsAtOnce() {
    beginAfterOneTurn(Dialect.CANONICAL);

    session().announceTitle("Backups");
    pass(0.5);

    assertThat(view().title()).isEqualTo("Backups");
  }

  @Test
  void aMessageToADeletedChatIsRefused() {
    beginAfterOneTurn(Dialect.CANONICAL);
    world.gateway.chats.clear();

    send("and then?");

    untilFirstMessageIs(State.REFUSED);
    assertThat(view().problem()).contains("no longer has this chat");
    assertThat(calls("session.create")).isEqualTo(1);
  }

  @Test
  void theListHasLiveAndStoredChatsButNoneThatWasNeverUsed() {
    begin(Dialect.CANONICAL);
    for (String id : List.of("live", "stored", "blank")) {
      world.gateway.chats.add(new StoredChat(id));
    }
    world.gateway.chats.stream().limit(2).forEach(it -> world.gateway.store(it, "user", "hi", ""));
    session();

    relaunch();
    pass(1);

    assertThat(world.disk.listing).containsOnlyKeys("live", "stored");
  }

  @Test
  void everyCallNamesTheProfile() {
    profile = "work";
    begin(Dialect.CANONICAL);
    world.gateway.profile = "work";
    send("delete 1");
    until(() -> !asked.isEmpty());
    relaunch();
    pass(1);

    world.chats.answer(
        chat, asked.getFirst().id(), new Request.ApprovalAnswer(Request.Choice.ONCE));

    untilIdle();
    assertThat(world.gateway.consents).hasSize(1);
    assertThat(frames)
        .filteredOn(frame -> frame.path("method").asText().matches("(session|prompt)\\..*"))
        .allMatch(frame -> frame.at("/params/profile").asText().equals("work"));
  }

  @Test
  void aProfileThatIsNotServedRefusesTheMessage() {
    profile = "nobody";
    begin(Dialect.CANONICAL);

    send("yes");

    untilFirstMessageIs(State.REFUSED);
    assertThat(view().problem()).contains("does not serve this profile");
  }

  @Test
  void textThatCannotBeReplayedIsMarkedUntilTheTurnEnds() {
    begin(Dialect.CANONICAL);
    world.gateway.replayed = 8;
    send("count 400");
    until(() -> !liveText().isEmpty());

    world.network.cut(Direction.BOTH);
    pass(5);

    assertThat(liveText()).containsOnlyOnce(ViewChecker.ELISION).contains(".0", ".90 ");
    untilIdle();
    assertThat(finished)
        .extracting(TurnResult::reply)
        .containsExactly(lastRun().streamed.toString());
  }

  @Test
  void aTurnThatIsJoinedLateIsReadFromTheBuffer() {
    beginAfterOneTurn(Dialect.CANONICAL);
    send("count 400");
    pass(5);

    relaunch();
    pass(1);

    assertThat(liveText()).contains(".110 ");
    assertThat(lastRun().streamed).startsWith(liveText());
    assertThat(view().history()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noTextIsLostToADroppedSubscriptionOrANewEpoch(boolean dropped) {
    begin(Dialect.CANONICAL);
    send("count 400");
    pass(2);

    if (dropped) {
      session().stream.overflow();
    } else {
      session().stream.evict();
    }
    pass(2);

    assertThat(liveText()).contains(".65 ");
    assertThat(lastRun().streamed).startsWith(liveText());
    assertThat(calls("client.capabilities")).as("sockets").isEqualTo(1);
  }

  @Test
  void aQueuedPromptThatIsCancelledDoesNotEndTheRunningTurn() {
    begin(Dialect.CANONICAL);
    send("count 100");
    until(() -> !liveText().isEmpty());
    anotherClientSays("never mind");

    session().cancel(session().chat().admissions.getLast());

    untilIdle();
    String whole = world.gateway.runs().getFirst().streamed.toString();
    assertThat(finished)
        .containsExactly(new TurnResult("count 100", TurnEnding.ANSWERED, whole, ""));
  }

  @Test
  void aPromptThatLosesTheRaceWaitsForItsOwnTurn() {
    beginAfterOneTurn(Dialect.CANONICAL);
    at("prompt.submit", () -> anotherClientSays("count 20"));

    send("yes");

    untilIdle();
    assertThat(finished).extracting(TurnResult::prompt).containsExactly("count 20", "yes");
    assertThat(finished.getLast().reply()).isEqualTo("All right");
  }

  @Test
  void aStopThatComesLateDoesNotHitTheNextTurn() {
    begin(Dialect.CANONICAL);
    send("count 20");
    until(() -> !liveText().isEmpty());
    anotherClientSays("count 200");
    at("session.interrupt", () -> world.network.cut(Direction.UP));
    world.chats.stop(chat, _ -> {});
    pass(5);

    world.network.deliverLate();

    untilIdle();
    assertThat(calls("session.interrupt")).isEqualTo(1);
    assertThat(lastRun().ending).isEqualTo(TurnEnding.ANSWERED);
  }

  @Test
  void aRequestThatCannotBeShownIsLeftToOtherClients() {
    beginAfterOneTurn(Dialect.CANONICAL);

    request("terminal.read", object());

    assertThat(session().isOpen("srq-1")).isTrue();
    assertThat(asked).isEmpty();
  }

  @Test
  void aBatchOfQuestionsIsAnsweredByAResponse() {
    beginAfterOneTurn(Dialect.CANONICAL);
    ObjectNode batch = object();
    batch.putArray("questions").addObject().put("qid", "q1").put("question", "Which colour?");
    request("clarify", batch);

    world.chats.answer(chat, "srq-1", new Request.QuestionAnswers(List.of(List.of("blue"))));
    pass(1);

    assertThat(response().at("/result/answers/q1").asText()).isEqualTo("blue");
  }

  private void request(String method, ObjectNode params) {
    session().ask("srq-1", method, params);
    pass(1);
  }

  private JsonNode response() {
    return frames.stream()
        .filter(frame -> frame.path("id").asText().equals("srq-1") && !frame.has("method"))
        .findFirst()
        .orElseThrow();
  }
}
