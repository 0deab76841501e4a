package wakeline.connection;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.RequestCard;
import wakeline.connection.saved.Products;
import wakeline.desktop.AppFolders;
import wakeline.gateway.SavedConnection;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;

/** Chat over a real socket and a real database, against whichever gateway a subclass names. */
abstract class AbstractChatTest {
  final List<TurnResult> finished = new CopyOnWriteArrayList<>();
  private AppFolders folders;
  private CoreServices core;
  private Connection connection;
  private String chat;

  abstract URI url();

  abstract String token();

  @BeforeEach
  void openChat(@TempDir Path home) throws Exception {
    folders = new AppFolders(home.resolve("data"), home.resolve("logs"));
    launch();
    var opened = new CompletableFuture<String>();
    connection.chats().openNew(opened::complete);
    chat = opened.get(60, SECONDS);
  }

  @AfterEach
  void quit() {
    connection.close();
    core.close();
  }

  @Test
  void theSameWordsTwiceAreTwoTurns() {
    send("yes");
    send("yes");

    ChatView view = idleAfter(2);

    assertThat(view.history())
        .filteredOn(Entry.Prompt.class::isInstance)
        .containsExactly(new Entry.Prompt("yes"), new Entry.Prompt("yes"));
    assertThat(finished).allMatch(it -> it.reply().contains("You said: yes"));
  }

  @Test
  void aRelaunchInMidTurnShowsTheRunningTurnOnceAndKeepsItsEarlierTwin() throws Exception {
    send("count to 40");
    List<Entry> firstTurn = idleAfter(1).history();
    send("count to 40");
    until(view -> view.running() != null && !view.running().entries().isEmpty());

    quit();
    launch();
    connection.chats().open(chat);

    // The turn may be over by now, and then there is only the end to check.
    ChatView caughtUp = until(view -> view.running() != null || finished.size() == 2);
    if (caughtUp.running() != null) {
      assertThat(caughtUp.history()).as("%s", caughtUp).isEqualTo(firstTurn);
    }
    assertThat(idleAfter(2).history()).hasSize(4).startsWith(firstTurn.toArray(Entry[]::new));
    assertThat(finished.getLast()).isEqualTo(finished.getFirst());
  }

  @Test
  void aDeniedCommandIsNotRun() {
    send("delete it");
    answer(new Request.ApprovalAnswer(Request.Choice.DENY));

    assertThat(idleAfter(1).requests())
        .extracting(RequestCard::state)
        .containsExactly(RequestCard.State.ANSWERED);
    assertThat(finished.getFirst().reply()).endsWith("The command was not run.");
  }

  @Test
  void anApprovedCommandRuns() {
    send("delete it");
    answer(new Request.ApprovalAnswer(Request.Choice.ONCE));

    assertThat(idleAfter(1).requests()).hasSize(1);
    assertThat(finished.getFirst().reply()).endsWith("The command ran.");
  }

  @Test
  void anAnswerToAQuestionReachesTheAgent() {
    send("ask me");
    answer(new Request.QuestionAnswers(List.of(List.of("blue"))));

    idleAfter(1);
    assertThat(finished.getFirst().reply()).endsWith("You chose blue.");
  }

  @Test
  void aFailedTurnEndsWithItsCause() {
    send("fail now");

    idleAfter(1);
    assertThat(finished.getFirst().ending()).isEqualTo(TurnEnding.FAILED);
    assertThat(finished.getFirst().problem()).isNotEmpty();
  }

  void send(String text) {
    connection.chats().send(chat, text, _ -> {});
  }

  ChatView idleAfter(int turns) {
    ChatView idle =
        until(
            view -> finished.size() >= turns && view.running() == null && view.outbox().isEmpty());
    assertThat(finished).hasSize(turns);
    return idle;
  }

  ChatView until(Predicate<ChatView> condition) {
    return await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(10))
        .until(connection.chats().view()::get, condition);
  }

  private void answer(Request.Answer answer) {
    RequestCard card = until(view -> !view.requests().isEmpty()).requests().getFirst();
    connection.chats().answer(chat, card.request().id(), answer);
  }

  private void launch() throws Exception {
    core = CoreServices.open(folders, ProcessKind.COMMAND_LINE);
    var journal =
        new ChatListener() {
          @Override
          public void onTurnEnded(String chatId, TurnResult result) {
            finished.add(result);
          }
        };
    connection =
        new Connection(
            core, TestGateways.withToken(core, saved(), new SessionToken(token())), journal);
    var loaded = new CompletableFuture<Boolean>();
    connection.start(() -> loaded.complete(true));
    loaded.get(60, SECONDS);
  }

  private SavedConnection saved() throws IOException {
    return core.savedConnections()
        .findOrCreate(GatewayAddress.parse(url().toString()), Products.DEFAULT);
  }
}
