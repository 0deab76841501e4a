package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static wakeline.chat.model.OutboxMessage.State.ACCEPTED;
import static wakeline.chat.model.OutboxMessage.State.CUT_OFF;
import static wakeline.chat.model.OutboxMessage.State.SENDING;
import static wakeline.chat.model.OutboxMessage.State.WAITING;
import static wakeline.rig.Transcripts.countTo;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.view.RequestCard;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.RandomCuts;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.rig.Transcripts;

/** The assembled core, with its default timing, against real Hermes behind a relay. */
@ExtendWith(RealHermesExtension.class)
class ConnectionIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  /** Starts every prompt, since the tests share one Hermes and one model. */
  private final String tag = UUID.randomUUID().toString().substring(0, 8) + " ";

  private RealHermes hermes;
  private FaultRelay relay;
  private BlockingClient client;
  private String chatId;

  @BeforeEach
  void connect(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    relay = FaultRelay.start(hermes.url());
    client = new BlockingClient(ClientFactory.PRODUCT, relay.url(), hermes.token());
    chatId = client.openNewChat();
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
    relay.close();
  }

  @Test
  void aReplyStreamsAndThenJoinsTheHistory() {
    OutboxMessage message = client.enter(tag + "count to 20");
    assertThat(countTo(20)).startsWith(awaitText());

    assertAnswered(message, countTo(20));
    assertThat(client.statesOf(message)).containsSubsequence(WAITING, SENDING, ACCEPTED);
    assertTranscript(new Entry.Prompt(message.text()), new Entry.Reply(countTo(20)));
  }

  @Test
  void stopEndsTheTurnAndKeepsWhatWasSaid() {
    OutboxMessage message = client.enter(tag + "count to 5000");
    String seen = awaitText();

    client.chats().stop(chatId, _ -> {});

    TurnResult result = client.awaitResult(message);
    assertThat(result.ending()).isEqualTo(TurnEnding.STOPPED);
    assertThat(result.reply()).startsWith(seen);
  }

  @Test
  void aDeniedCommandDoesNotRun() {
    OutboxMessage message = client.enter(tag + "delete it");

    decide(Request.Choice.DENY);

    assertThat(client.awaitResult(message).reply()).endsWith("The command was not run.");
    assertThat(hermes.model().scratch()).exists();
  }

  @Test
  void anApprovedCommandRuns() {
    assertRunsOnceApproved(client.enter(tag + "delete it"));
  }

  @Test
  void aQuestionGetsItsAnswer() {
    OutboxMessage message = client.enter(tag + "ask me");
    Request.Questions asked = awaitRequest(Request.Questions.class);
    assertThat(asked.questions().getFirst().text()).isEqualTo("Which colour?");
    assertThat(asked.questions().getFirst().choices()).hasSize(2).endsWith("blue");

    client
        .chats()
        .answer(chatId, asked.id(), new Request.QuestionAnswers(List.of(List.of("blue"))));

    assertAnswered(message, "You chose blue.");
  }

  @Test
  void aFailedTurnGivesTheGatewaysReason() {
    client.enter(tag + "fail now");

    client.await("failure", () -> !client.results().isEmpty());

    assertThat(client.results().getFirst().ending()).isEqualTo(TurnEnding.FAILED);
    assertThat(client.results().getFirst().problem()).contains("The model failed as told.");
  }

  @Test
  void aReplyCutSilentlyCompletesByItself() {
    OutboxMessage message = client.enter(tag + "count to 80");
    awaitText();
    long first = client.generation();

    relay.cut();

    client.await(
        "end of the turn",
        () -> {
          assertThat(countTo(80)).as("no hole or repeat").startsWith(client.streamed());
          return client.hasLeft(message);
        });
    assertAnswered(message, countTo(80));
    assertThat(client.generation()).isGreaterThan(first);
    assertTranscript(new Entry.Prompt(message.text()), new Entry.Reply(countTo(80)));
  }

  @Test
  void aMessageTypedIntoADeadLinkGoesOnceOnTheNextSocket() {
    client.say(tag + "one");

    relay.cut();
    OutboxMessage message = client.enter(tag + "two");
    client.awaitAccepted(message);
    relay.release();

    assertAnswered(message, "You said: " + tag + "two");
    client.say(tag + "three");
    assertThat(client.statesOf(message)).noneMatch(OutboxMessage.State::needsUser);
    assertThat(turnsRun()).containsExactly(tag + "one", tag + "two", tag + "three");
  }

  @Test
  void aMessageWhoseAcceptanceIsLostIsFoundAndNotSentAgain() {
    client.say(tag + "one");
    long first = client.generation();

    var cut = relay.cutAfterRequest(1_000);
    OutboxMessage message = client.enter(tag + "x".repeat(1_000));

    assertAnswered(message, "You said: " + message.text());
    assertThat(cut).isDone();
    assertThat(client.generation()).isGreaterThan(first);
    assertThat(turnsRun()).containsExactly(tag + "one", message.text());
  }

  @Test
  void anUnconfirmedMessageThatIsSentAgainRunsOnceThoughTheFirstWriteTurnsUp() {
    client.say(tag + "one");
    var _ = relay.cutBeforeRequest(bytes -> bytes > 1_000);
    OutboxMessage message = client.enter(tag + "x".repeat(1_000));
    client.await("question", () -> client.isIn(message, OutboxMessage.State.UNCONFIRMED));
    client.sendAgain(chatId, message);
    client.awaitResult(message);

    relay.release();
    client.say(tag + "three");
    client.say(tag + "four");

    assertThat(turnsRun())
        .containsExactly(tag + "one", message.text(), tag + "three", tag + "four");
  }

  @Test
  void anApprovalRaisedDuringAGapIsBroughtBack() {
    client.say(tag + "one");

    var cut = relay.cutAfterRequest(1_000);
    OutboxMessage message = client.enter(tag + "delete " + "x".repeat(1_000));

    // The card is made from the stored call, which can be there before Hermes asks. An Allow is
    // then too early, and the real request brings a second card.
    assertThat(awaitRequest(Request.Approval.class).command()).contains("rm -rf");
    await()
        .atMost(TIMEOUT)
        .until(
            () -> {
              var allow = new Request.ApprovalAnswer(Request.Choice.ONCE);
              openRequest(Request.Approval.class)
                  .ifPresent(it -> client.chats().answer(chatId, it.id(), allow));
              return client.hasLeft(message);
            });

    assertThat(client.awaitResult(message).reply()).endsWith("The command ran.");
    assertThat(hermes.model().scratch()).doesNotExist();
    assertThat(turnsRun()).containsOnlyOnce(message.text());
    assertThat(cut).isDone();
  }

  @Test
  void anApprovalOnScreenOutlivesAGap() {
    OutboxMessage message = client.enter(tag + "delete it");
    awaitRequest(Request.Approval.class);
    long first = client.generation();

    relay.cut();
    client.awaitSocketAfter(first);
    // A whole turn in another chat gives this one the time to be resumed.
    client.enter(client.openNewChat(), tag + "meanwhile");
    client.await("other chat's turn", () -> !client.results().isEmpty());
    client.open(chatId);

    assertThat(client.view().requests()).filteredOn(RequestCard::waits).hasSize(1);
    assertRunsOnceApproved(message);
  }

  /** Later gateways run such a turn again by themselves; the app never does. */
  @Test
  void aTurnThatDiesWithTheGatewayIsCutOffAndHoldsTheNext() {
    OutboxMessage message = client.enter(tag + "count to 60");
    awaitText();
    OutboxMessage next = client.enter(tag + "next");

    hermes.kill();
    hermes.start();

    client.await("verdict", () -> client.isIn(message, CUT_OFF) || client.hasLeft(next));
    assertThat(client.statesOf(message)).containsOnlyOnce(SENDING);
    if (client.isIn(message, CUT_OFF)) {
      assertThat(client.statesOf(next)).containsExactly(WAITING);
      assertThat(turnsRun()).containsExactly(message.text());
    } else {
      assertThat(client.results())
          .extracting(TurnResult::reply)
          .containsExactly(countTo(60), "You said: " + next.text());
    }
  }

  @Test
  void randomCutsLoseRepeatReorderAndMisdirectNothing() throws Exception {
    assertThat(RandomCuts.run(hermes, 1, 6).messages()).isEqualTo(14);
  }

  private String awaitText() {
    client.await("text", () -> !client.streamed().isEmpty());
    return client.streamed();
  }

  private <T extends Request> T awaitRequest(Class<T> kind) {
    client.await(kind.getSimpleName(), () -> openRequest(kind).isPresent());
    return openRequest(kind).orElseThrow();
  }

  private <T extends Request> Optional<T> openRequest(Class<T> kind) {
    return client.view().requests().stream()
        .filter(RequestCard::waits)
        .map(RequestCard::request)
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst();
  }

  private void decide(Request.Choice choice) {
    Request.Approval approval = awaitRequest(Request.Approval.class);
    assertThat(approval.command()).contains("rm -rf", hermes.model().scratch().toString());
    assertThat(hermes.model().scratch()).exists();
    client.chats().answer(chatId, approval.id(), new Request.ApprovalAnswer(choice));
  }

  private void assertRunsOnceApproved(OutboxMessage message) {
    decide(Request.Choice.ONCE);
    assertThat(client.awaitResult(message).reply()).endsWith("The command ran.");
    assertThat(hermes.model().scratch()).doesNotExist();
    assertThat(turnsRun()).containsOnlyOnce(message.text());
  }

  private void assertAnswered(OutboxMessage message, String reply) {
    assertThat(client.awaitResult(message))
        .isEqualTo(new TurnResult(message.text(), TurnEnding.ANSWERED, reply, ""));
  }

  private void assertTranscript(Entry.Prompt prompt, Entry.Reply reply) {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(() -> assertThat(client.view().history()).containsExactly(prompt, reply));
    assertThat(Transcripts.atGateway(hermes, prompt.text())).containsExactly(prompt, reply);
  }

  private List<String> turnsRun() {
    return hermes.model().prompts().stream().filter(prompt -> prompt.contains(tag)).toList();
  }
}
