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
import wakeline.chat.Enclosure;
import wakeline.chat.Ending;
import wakeline.chat.Entry;
import wakeline.chat.Model;
import wakeline.chat.Outgoing;
import wakeline.chat.Overview;
import wakeline.chat.Request;
import wakeline.chat.RequestCard;
import wakeline.chat.SlashCommand;
import wakeline.link.CallResult;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.store.Commit;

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

    assertThat(client.chats().overview().get().rows()).noneMatch(row -> row.id().equals(chat));
    assertThat(client.view().id()).isNotEqualTo(chat);
    assertThat(titlesElsewhere()).doesNotContain("Ünï 旅");
  }

  @Test
  void aModelIsForOneChatAndLeavesTheConfigAlone() throws IOException {
    byte[] config = Files.readAllBytes(home().resolve("config.yaml"));
    List<Model> models = ok(done -> actions.models(chat, done));
    String usual = actions.composing().get().model();
    Model small = models.stream().filter(it -> it.id().endsWith("-small")).findAny().orElseThrow();

    Model.Change change = ok(done -> actions.use(chat, small, "", done));
    assertThat(client.say("hello").ending()).isEqualTo(Ending.ANSWERED);

    assertThat(change).isInstanceOf(Model.Changed.class);
    assertThat(actions.composing().get().model()).isEqualTo(small.id()).isNotEqualTo(usual);
    assertThat(run("/status").output()).contains(small.id());
    client.openNewChat();
    client.say("hello");
    assertThat(actions.composing().get().model()).isEqualTo(usual);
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
    assertThat(client.results().getFirst().ending()).isEqualTo(Ending.ANSWERED);
  }

  @Test
  void theSudoPasswordReachesItsCommand() {
    Outgoing message = client.enter("use sudo");
    Request.Secret request = awaitSecret();
    assertThat(request.isSudo()).isTrue();

    client.chats().answer(chat, request.id(), new Request.Disclosure(PASSWORD));

    assertThat(client.awaitResult(message).reply()).isEqualTo("The command ran.");
    assertThat(client.view().toString()).doesNotContain(PASSWORD);
  }

  @Test
  void anImageAndAFileGoWithTheirMessageAndNoOther() {
    Outgoing message =
        send(
            "Two paragraphs .\n\nSecond  one",
            attach("my dot.PNG", PIXEL),
            attach("Grüße 1.txt", "the file's text".getBytes(UTF_8)));
    assertThat(client.awaitResult(message).ending()).isEqualTo(Ending.ANSWERED);
    client.say("and now none");
    client.await("history", () -> prompts().size() == 2);

    assertThat(prompts().getFirst())
        .startsWith("Two paragraphs")
        .contains("Attached: my-dot.png", "Attached: Grüße 1.txt")
        .doesNotContain("the file's text", "base64");
    assertThat(prompts().getLast()).isEqualTo("and now none");
    assertThat(actions.composing().get().tray()).isEmpty();
  }

  @Test
  void theLargestFileArrivesWholeAfterACutInItsUpload() throws IOException {
    byte[] content = new byte[Enclosure.MOST_BYTES];
    new Random(1).nextBytes(content);
    client.say("hello");
    CompletableFuture<Void> cut = relay.cutAfterRequest(20_000);

    Outgoing message = send("", attach("large.bin", content));
    cut.orTimeout(90, SECONDS).join();
    relay.reset();

    assertThat(client.awaitResult(message).ending()).isEqualTo(Ending.ANSWERED);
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
      return other.chats().overview().get().rows().stream().map(Overview.Row::title).toList();
    }
  }

  CallResult<SlashCommand.Result> outcomeOf(String line) {
    return answerTo(done -> actions.run(chat, SlashCommand.Line.parse(line).orElseThrow(), done));
  }

  SlashCommand.Result run(String line) {
    return ok(done -> actions.run(chat, SlashCommand.Line.parse(line).orElseThrow(), done));
  }

  Enclosure attach(String name, byte[] content) {
    return saved(done -> actions.attach(chat, name, content, done));
  }

  Outgoing send(String text, Enclosure... files) {
    return saved(done -> client.chats().send(chat, text, List.of(files), done));
  }

  <T> T ok(Consumer<Consumer<CallResult<T>>> action) {
    CallResult<T> outcome = answerTo(action);
    assertThat(outcome).isInstanceOf(CallResult.Ok.class);
    return ((CallResult.Ok<T>) outcome).value();
  }

  private static <T> T saved(Consumer<Consumer<Commit<T>>> action) {
    Commit<T> commit = answerTo(action);
    assertThat(commit).isInstanceOf(Commit.Done.class);
    return ((Commit.Done<T>) commit).value();
  }

  private static <T> T answerTo(Consumer<Consumer<T>> question) {
    var answer = new CompletableFuture<T>();
    question.accept(answer::complete);
    return answer.orTimeout(90, SECONDS).join();
  }
}
