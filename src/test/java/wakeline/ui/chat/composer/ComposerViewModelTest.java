package wakeline.ui.chat.composer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import javafx.beans.value.ObservableValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.ChatService;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.view.ChatView;
import wakeline.connection.Connection;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.desktop.AppFolders;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.ui.kit.FxBridge;

/** The test's own thread is the FX thread, so it decides when a commit is heard of. */
class ComposerViewModelTest {
  private final Queue<Runnable> fxQueue = new ConcurrentLinkedQueue<>();
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");
  private CoreServices core;
  private ObservableValue<ChatView> chat;
  private ComposerViewModel model;
  private AttachmentsViewModel attachments;

  @BeforeEach
  void openAChatWhoseLinkIsNeverStarted(@TempDir Path home) throws IOException {
    core =
        CoreServices.open(
            AppFolders.of(Map.of("WAKELINE_HOME", home.toString())), ProcessKind.WINDOW);
    var endpoints =
        TestGateways.withToken(
            core,
            core.savedConnections()
                .findOrCreate(GatewayAddress.parse("localhost"), Products.DEFAULT),
            new SessionToken(""));
    ChatService chats = new Connection(core, endpoints, ChatListener.NONE).chats();
    chats.start(chats::openLatest);
    var bridge = new FxBridge(fxQueue::add);
    var context = new ObservedChat(chats, bridge);
    chat = context.view();
    model = new ComposerViewModel(context, () -> now);
    attachments = new AttachmentsViewModel(context, model);
    until(() -> !chat.getValue().id().isEmpty());
  }

  @AfterEach
  void close() {
    core.close();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .until(
            () -> {
              while (!fxQueue.isEmpty()) {
                fxQueue.remove().run();
              }
              return condition.call();
            });
  }

  private List<String> outbox() {
    return chat.getValue().outbox().stream().map(OutboxMessage::text).toList();
  }

  private void enter(String more) {
    model.text().set(model.text().get() + more);
    model.send(List.of());
  }

  private void editTheFirstMessageOverADraft() {
    enter("frist");
    until(() -> outbox().size() == 1 && model.text().get().isEmpty());
    model.text().set("my draft");
    model.edit(new EditedMessage.Unsent(chat.getValue().outbox().getFirst()));
    model.text().set("first");
  }

  @Test
  void anEditThatIsCancelledKeepsTheMessagesAge() {
    editTheFirstMessageOverADraft();
    OutboxMessage before = chat.getValue().outbox().getFirst();
    until(() -> chat.getValue().outbox().getFirst().state() == OutboxMessage.State.HELD);

    model.cancelEdit();

    until(() -> chat.getValue().outbox().getFirst().state() == OutboxMessage.State.WAITING);
    assertThat(chat.getValue().outbox()).containsExactly(before);
  }

  @Test
  void messagesEnteredFasterThanTheDiskStayApartAndADoubledEnterAddsNone() {
    enter("yes");
    enter("");
    enter("yes");
    enter("maybe");
    model.text().set(model.text().get() + "unfinished");

    until(() -> model.text().get().equals("unfinished") && outbox().size() >= 3);
    assertThat(outbox()).containsExactly("yes", "yes", "maybe");
  }

  @Test
  void keysThatOutrunTheViewReachNeitherTheOldChatsOutboxNorItsDraft() {
    String old = chat.getValue().id();
    model.text().set("old draft");

    model.openNew();
    enter("for the new chat");

    until(() -> !chat.getValue().id().equals(old) && model.isSettled());
    assertThat(model.text().get()).isEqualTo("for the new chat");
    until(() -> chat.getValue().draft().equals("for the new chat"));
    model.open(old);
    until(() -> model.isShown(old));
    assertThat(model.text().get()).isEqualTo("old draft");
    assertThat(outbox()).isEmpty();
  }

  @Test
  void aPasteThatOutrunsTheViewGoesToTheChatThatWasAskedFor() {
    String old = chat.getValue().id();
    model.text().set("old draft");

    model.openNew();
    attachments.add(List.of(new AttachmentsViewModel.Source("a.txt", () -> new byte[] {1})));

    until(() -> !attachments.isReading() && !model.isShown(old));
    assertThat(attachments.files().getValue())
        .extracting(Attachment::name)
        .containsExactly("a.txt");
  }

  @Test
  void aChatThatIsGoneLeavesTheBoxAsItWas() {
    model.text().set("my draft");

    model.open("deleted meanwhile");

    until(model::isSettled);
    assertThat(model.text().get()).isEqualTo("my draft");
  }

  @Test
  void steeringThatIsTakenAfterItsChatWasLeftDoesNotComeBackAsADraft() {
    String old = chat.getValue().id();
    model.text().set("in French, and more");
    model.openNew();
    until(model::isSettled);

    model.removeFromDraft(old, "in French, ");

    model.open(old);
    until(() -> model.isShown(old));
    assertThat(model.text().get()).isEqualTo("and more");
  }

  @Test
  void aDoubledEnterOnAnEditDoesNotSendTheDraftThatComesBack() {
    editTheFirstMessageOverADraft();
    model.send(List.of());
    until(() -> model.text().get().equals("my draft"));

    now = now.plusMillis(200);
    model.send(List.of());
    now = now.plusSeconds(1);
    enter(", finished");

    until(() -> model.text().get().isEmpty() && outbox().size() >= 2);
    assertThat(outbox()).containsExactly("first", "my draft, finished");
  }

  @Test
  void anEditInProgressIsKeptWithTheDraftUntilItEnds() {
    editTheFirstMessageOverADraft();
    until(() -> chat.getValue().draft().equals("my draft\n\nfirst"));

    model.cancelEdit();

    until(() -> chat.getValue().draft().equals("my draft"));
    assertThat(outbox()).containsExactly("frist");
  }
}
