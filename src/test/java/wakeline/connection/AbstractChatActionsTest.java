package wakeline.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import wakeline.chat.ChatActions;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.Entry;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.view.ChatListState;
import wakeline.chat.view.RequestCard;
import wakeline.link.CallResult;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.store.StoreResult;

/** What the window does to a chat, against whichever gateway a subclass names. */
abstract class AbstractChatActionsTest {
  static final String PASSWORD = "open-sesame";
  static final byte[] PIXEL =
      Base64.getDecoder()
          .decode(
              "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==");

  BlockingClient client;
  ChatActions actions;
  String chat;
  private FaultRelay relay;

  abstract URI url();

  abstract String token();

  abstract Path home();

  /** A folder that the gateway stores uploads somewhere below. */
  abstract Path uploadRoot();

  @BeforeEach
  void openChat() throws IOException {
    relay = FaultRelay.start(url());
    client = new BlockingClient(ClientFactory.PRODUCT, relay.url(), token());
    actions = client.chats().actions();
    chat = client.openNewChat();
  }

  @AfterEach
  void quit() throws IOException {
    client.close();
    relay.close();
  }

  @Test
  void aChatIsRenamedAndThenDeletedForEveryClient() throws IOException {
    client.say("hello");
    assertThat(this.<String>ok(done -> actions.rename(chat, " Ünï 旅 ", done))).isEqualTo("Ünï 旅");
    assertThat(titlesElsewhere()).contains("Ünï 旅");

    this.<Boolean>ok(done -> actions.delete(chat, 0, done));

    assertThat(client.chats().listState().get().rows()).noneMatch(row -> row.id().equals(chat));
    assertThat(client.view().id()).isNotEqualTo(chat);
    assertThat(titlesElsewhere()).doesNotContain("Ünï 旅");
  }

  @Test
  void aModelIsForOneChatAndLeavesTheConfigAlone() throws IOException {
    byte[] config = Files.readAllBytes(home().resolve("config.yaml"));
    List<LanguageModel> models = ok(done -> actions.models(chat, done));
    String usual = actions.composerState().get().settings().model();
    LanguageModel small =
        models.stream().filter(it -> it.id().endsWith("-small")).findAny().orElseThrow();

    LanguageModel.Change change = ok(done -> actions.useModel(chat, small, "", done));
    assertThat(client.say("hello").ending()).isEqualTo(TurnEnding.ANSWERED);

    assertThat(change).isInstanceOf(LanguageModel.Changed.class);
    assertThat(actions.composerState().get().settings().model())
        .isEqualTo(small.id())
        .isNotEqualTo(usual);
    assertThat(run("/status").output()).contains(small.id());
    client.openNewChat();
    client.say("hello");
    assertThat(actions.composerState().get().settings().model()).isEqualTo(usual);
    assertThat(home().resolve("config.yaml")).hasBinaryContent(config);
  }

  @Test
  void commandsAreListedAndOneThatYieldsAPromptSendsIt() {
    List<SlashCommand> commands = ok(done -> actions.commands(chat, done));
    assertThat(commands).anyMatch(it -> it.name().equals("queue") && it.answersTo("q"));

    run("/queue count to 3");
    client.await("reply", () -> client.results().size() == 1);
    run("/count 2");
    client.await("skill's reply", () -> client.results().size() == 2);

    assertThat(client.results().getFirst().reply()).isEqualTo("1 2 3");
    assertThat(client.results().getLast().reply()).isEqualTo("1 2");
  }

  /** Hermes 0.19 drops such words, and later ones run them as the next turn. */
  @Test
  void steeringThatComesTooLateIsNotLost() {
    client.enter("count to 20");
    client.await("text", () -> !client.streamed().isEmpty());

    assertThat(this.<Boolean>ok(done -> actions.steer(chat, "in French", done))).isTrue();

    client.await(
        "trace of the words",
        () ->
            prompts().contains("in French")
                || client.view().outbox().stream()
                    .anyMatch(it -> it.text().equals("in French") && it.state().needsUser()));
    assertThat(client.results().getFirst().ending()).isEqualTo(TurnEnding.ANSWERED);
  }

  /** Later Hermes runs such words after a stop too, unless the stop has cleared them. */
  @Test
  void steeringBeforeAStopEitherRunsOrComesBack() {
    client.enter("count to 200");
    client.await("text", () -> !client.streamed().isEmpty());
    assertThat(this.<Boolean>ok(done -> actions.steer(chat, "in French", done))).isTrue();

    client.chats().stop(chat, _ -> {});
    client.await("the stop", () -> !client.results().isEmpty());
    client.enter("later");

    client.await(
        "the later message, or the words back",
        () ->
            prompts().contains("later")
                || client.view().outbox().stream().anyMatch(it -> it.state().needsUser()));
    boolean cameBack =
        client.view().outbox().stream().anyMatch(it -> it.text().equals("in French"));
    assertThat(prompts().stream().anyMatch(it -> it.contains("in French")))
        .as("ran")
        .isNotEqualTo(cameBack);
  }

  @Test
  void theSudoPasswordReachesItsCommand() {
    OutboxMessage message = client.enter("use sudo");
    Request.Secret request = awaitSecret();
    assertThat(request.isSudo()).isTrue();

    client.chats().answer(chat, request.id(), new Request.SecretAnswer(PASSWORD));

    assertThat(client.awaitResult(message).reply()).isEqualTo("The command ran.");
    assertThat(client.view().toString()).doesNotContain(PASSWORD);
  }

  @Test
  void anImageAndAFileGoWithTheirMessageAndNoOther() {
    OutboxMessage message =
        send(
            "Two paragraphs .\n\nSecond  one",
            attach("my dot.PNG", PIXEL),
            attach("Grüße 1.txt", "the file's text".getBytes(UTF_8)));
    assertThat(client.awaitResult(message).ending()).isEqualTo(TurnEnding.ANSWERED);
    client.say("and now none");
    client.await("history", () -> prompts().size() == 2);

    assertThat(prompts().getFirst())
        .startsWith("Two paragraphs")
        .contains("Attached: my-dot.png", "Attached: Grüße 1.txt")
        .doesNotContain("the file's text", "base64");
    assertThat(prompts().getLast()).isEqualTo("and now none");
    assertThat(actions.composerState().get().attachments()).isEmpty();
  }

  @Test
  void theLargestFileArrivesWholeAfterACutInItsUpload() throws IOException {
    byte[] content = new byte[Attachment.MAX_BYTES];
    new Random(1).nextBytes(content);
    client.say("hello");
    CompletableFuture<Void> cut = relay.cutAfterRequest(2_000);

    OutboxMessage message = send("", attach("large.bin", content));
    cut.orTimeout(90, SECONDS).join();
    relay.reset();

    assertThat(client.awaitResult(message).ending()).isEqualTo(TurnEnding.ANSWERED);
    client.await("history", () -> prompts().size() == 2);
    assertThat(prompts()).containsExactly("hello", "See the attachment.\n\nAttached: large.bin");
    try (Stream<Path> files = Files.walk(uploadRoot())) {
      assertThat(files.filter(it -> it.getFileName().toString().startsWith("large")))
          .singleElement()
          .satisfies(file -> assertThat(file).hasBinaryContent(content));
    }
  }

  Request.Secret awaitSecret() {
    client.await("request", () -> client.view().requests().stream().anyMatch(RequestCard::waits));
    return (Request.Secret) client.view().requests().getLast().request();
  }

  List<String> prompts() {
    return client.view().history().stream()
        .filter(Entry.Prompt.class::isInstance)
        .map(entry -> ((Entry.Prompt) entry).text())
        .toList();
  }

  private List<String> titlesElsewhere() throws IOException {
    try (var other = new BlockingClient(ClientFactory.PRODUCT, url(), token())) {
      // Its list is asked for as it connects, and so before this chat's turn.
      other.openNewChat();
      other.say("hello");
      return other.chats().listState().get().rows().stream().map(ChatListState.Row::title).toList();
    }
  }

  CallResult<SlashCommand.Result> outcomeOf(String line) {
    return answerTo(
        done -> actions.runCommand(chat, SlashCommand.Line.parse(line).orElseThrow(), done));
  }

  SlashCommand.Result run(String line) {
    return ok(done -> actions.runCommand(chat, SlashCommand.Line.parse(line).orElseThrow(), done));
  }

  Attachment attach(String name, byte[] content) {
    return saved(done -> actions.attach(chat, name, content, done));
  }

  OutboxMessage send(String text, Attachment... files) {
    return saved(done -> client.chats().send(chat, text, List.of(files), done));
  }

  <T> T ok(Consumer<Consumer<CallResult<T>>> action) {
    CallResult<T> outcome = answerTo(action);
    assertThat(outcome).isInstanceOf(CallResult.Ok.class);
    return ((CallResult.Ok<T>) outcome).value();
  }

  private static <T> T saved(Consumer<Consumer<StoreResult<T>>> action) {
    StoreResult<T> commit = answerTo(action);
    assertThat(commit).isInstanceOf(StoreResult.Ok.class);
    return ((StoreResult.Ok<T>) commit).value();
  }

  private static <T> T answerTo(Consumer<Consumer<T>> question) {
    var answer = new CompletableFuture<T>();
    question.accept(answer::complete);
    return answer.orTimeout(90, SECONDS).join();
  }
}
