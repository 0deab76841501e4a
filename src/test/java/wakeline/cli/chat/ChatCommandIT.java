package wakeline.cli.chat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.port.ChatStore;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.chat.sqlite.SqliteChatStore;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.loop.BlockingExecutor;
import wakeline.rig.FaultRelay;
import wakeline.rig.WireClient;
import wakeline.store.Database;
import wakeline.store.StoreResult;

/** {@code wakeline chat} on the demo gateway. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ChatCommandIT {
  private final StringWriter out = new StringWriter();
  private StringWriter err = new StringWriter();

  @TempDir private Path folder;
  private DemoGateway demo;
  private String token;

  @BeforeEach
  void startDemo() throws IOException {
    demo = DemoGateway.start(folder.resolve("demo"));
    token = demo.token();
  }

  @AfterEach
  void stopDemo() {
    demo.close();
  }

  @Test
  void eachLineIsDeliveredAndAnsweredInOrder() {
    assertThat(chat("count to 3 fast\ncount to 2 fast\n")).isZero();

    assertThat(output().each("link", "state")).containsExactly("connecting", "connected");
    assertThat(output().statesOf("count to 3 fast"))
        .containsExactly("waiting", "sending", "accepted");
    assertThat(output().replies()).containsExactly("1 2 3", "1 2");
    assertThat(output().remarks()).isEmpty();
  }

  @Test
  void withoutJsonOnlyTheRepliesArePrinted() {
    assertThat(run("count to 3 fast\n".getBytes(UTF_8), "--url", demo.url().toString())).isZero();

    assertThat(output().out().lines()).containsExactly("1 2 3");
  }

  @Test
  void aReplyCannotDriveTheTerminal() {
    run("red \u001b[31m\n".getBytes(UTF_8), "--url", demo.url().toString());

    assertThat(output().out()).contains("You said: red [31m").doesNotContain("\u001b");
  }

  @Test
  void noInputSucceedsWithoutAGateway() {
    demo.stop();

    assertThat(chat("")).isZero();
  }

  @Test
  void aFailedTurnExitsOneAndTheNextLineStillGoes() {
    assertThat(chat("fail now\ncount to 2 fast\n")).isOne();

    assertThat(output().each("reply", "status")).containsExactly("failed", "answered");
    assertThat(output().err()).contains("The turn failed.");
  }

  @Test
  void aResumedRunPrintsOnlyItsOwnReplyAndWaitsForAnotherRunsTurn() throws IOException {
    assertThat(chat("count to 2 fast\n")).isZero();
    String id = output().each("reply", "chat").getFirst();
    String[] arguments = {"--json", "--url", demo.url().toString(), "--resume", id};
    var otherOut = new StringWriter();
    var other =
        CompletableFuture.supplyAsync(
            () ->
                run(new ByteArrayInputStream("count to 60\n".getBytes(UTF_8)), otherOut, arguments),
            task -> BlockingExecutor.start("other run", task));
    await().atMost(Duration.ofMinutes(1)).until(() -> otherOut.toString().contains("accepted"));

    assertThat(run("count to 3 fast\n".getBytes(UTF_8), arguments)).isZero();

    assertThat(output().replies()).containsExactly("1 2", "1 2 3");
    assertThat(other.join()).isZero();
    assertThat(new ChatOutput(otherOut.toString(), "").replies())
        .singleElement()
        .asString()
        .endsWith("59 60");
  }

  @Test
  void aResumedChatThatAnEarlierMessageHoldsBackTakesNoNewLines() throws IOException {
    chat("count to 2 fast\n");
    String id = output().each("reply", "chat").getFirst();
    Path file =
        AppFolders.of(Map.of("WAKELINE_HOME", folder.resolve("home").toString())).database();
    try (var database = Database.open(file)) {
      String connection = new SavedConnectionStore(database).all().getFirst().id();
      var store =
          new SqliteChatStore(database, Runnable::run, connection, 0, ProcessKind.COMMAND_LINE);
      var loaded = new CompletableFuture<StoreResult<ChatStore.Saved>>();
      store.load(loaded::complete);
      ChatRecord chat =
          ((StoreResult.Ok<ChatStore.Saved>) loaded.join()).value().chats().getFirst().chat();
      var saved = new CompletableFuture<StoreResult<OutboxMessage>>();
      var left = OutboxMessage.waiting("left", "left over", Instant.now());
      store.enqueue(chat, left.withState(OutboxMessage.State.HELD, ""), saved::complete);
      assertThat(saved.join()).isInstanceOf(StoreResult.Ok.class);
    }

    assertThat(
            run("next\n".getBytes(UTF_8), "--json", "--url", demo.url().toString(), "--resume", id))
        .isOne();

    assertThat(output().err()).contains("An earlier run's message in this chat is held");
    assertThat(output().each("delivery", "text")).containsOnly("count to 2 fast");
  }

  @Test
  void anApprovalIsDeniedAndAQuestionSkipped() {
    assertThat(chat("delete it\nask me\n")).isZero();

    assertThat(output().replies()).hasSize(2).first().asString().endsWith("was not run.");
    assertThat(output().err()).contains("Denying", "rm -rf", "Skipping", "Which colour?");
  }

  @Test
  void aSilentCutInMidReplyIsSurvived() {
    var exit = CompletableFuture.supplyAsync(() -> chat("count to 30\n"));
    await().atMost(Duration.ofMinutes(1)).until(() -> output().out().contains("accepted"));

    demo.cutLink();

    assertThat(exit.join()).isZero();
    assertThat(output().replies()).singleElement().asString().startsWith("1 2 ").endsWith(" 30");
  }

  @Test
  void aWrongTokenExitsOneAndItsMessagesDoNotGoWithALaterRun() {
    token = "not-the-token";
    assertThat(chat("count to 3 fast\n")).isOne();
    assertThat(output().each("link", "state")).endsWith("refused");
    assertThat(output().err()).contains("WAKELINE_TOKEN").doesNotContain(token);

    token = demo.token();
    assertThat(chat("count to 2 fast\n")).isZero();
    assertThat(output().replies()).containsExactly("1 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--json", "--url", "--url ftp://localhost", "--jsno", "hello"})
  void aWrongCallExits64AndTouchesNothing(String arguments) {
    assertThat(run(new byte[0], arguments.split(" "))).isEqualTo(64);

    assertThat(output().out()).isEmpty();
    assertThat(output().err()).isNotBlank();
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @Test
  void aHomeThatCannotBeMadeIsNamed() throws IOException {
    Files.createFile(folder.resolve("home"));

    assertThat(chat("hello\n")).isOne();
    assertThat(output().err()).contains("a file is in the way", "WAKELINE_HOME");
  }

  static Stream<Arguments> pipedInput() {
    return Stream.of(
        argumentSet("CRLF", "hé\r\n你好\r\n".getBytes(UTF_8)),
        argumentSet("CR", "hé\r你好\r".getBytes(UTF_8)),
        argumentSet("a mark", "\uFEFFhé\n你好\n".getBytes(UTF_8)),
        argumentSet("two marked files", "\uFEFFhé\n\uFEFF你好\n".getBytes(UTF_8)),
        argumentSet("no final newline", "hé\n你好".getBytes(UTF_8)),
        argumentSet("blank lines", "\nhé\n \t\r\n\u00a0\n\n你好\n\n".getBytes(UTF_8)),
        argumentSet("UTF-16, big-endian", "hé\n你好\n".getBytes(UTF_16)),
        argumentSet("UTF-16 from PowerShell", "\uFEFFhé\r\n你好\r\n".getBytes(UTF_16LE)));
  }

  @ParameterizedTest
  @MethodSource("pipedInput")
  void inputIsReadAsPeoplePipeIt(byte[] input) {
    assertThat(chat(input)).isZero();

    assertThat(output().each("delivery", "text")).containsOnly("hé", "你好");
    assertThat(output().replies()).hasSize(2);
  }

  @Test
  void aLineThatIsNotUtf8IsRefusedByNumberAndNoLaterOneGoes() {
    assertThat(chat("count to 2 fast\r\ncafé\r\ndelete it\r\n".getBytes(ISO_8859_1))).isOne();

    assertThat(output().err()).contains("Line 2", "UTF-8", "No later line");
    assertThat(output().replies()).containsExactly("1 2");
  }

  @Test
  void aMessageThatTheGatewayRefusesEndsTheRunWhileInputIsStillOpen() throws IOException {
    try (var keys = new PipedOutputStream();
        var other = new WireClient(demo.url(), token)) {
      var input = new PipedInputStream(keys);
      var exit =
          CompletableFuture.supplyAsync(() -> run(input, "--json", "--url", demo.url().toString()));
      keys.write("one\n".getBytes(UTF_8));
      await().atMost(Duration.ofMinutes(1)).until(() -> output().replies().size() == 1);
      String stored = other.result("session.list", Map.of()).at("/sessions/0/id").asText();
      String live =
          other.result("session.resume", Map.of("session_id", stored)).path("session_id").asText();
      other.result("session.close", Map.of("session_id", live));
      other.result("session.delete", Map.of("session_id", stored));

      keys.write("two\n".getBytes(UTF_8));

      assertThat(exit).succeedsWithin(Duration.ofSeconds(40)).isEqualTo(1);
      assertThat(output().statesOf("two")).endsWith("refused");
    }
  }

  @Test
  void aDenialThatIsLostOnTheWayIsGivenAgain() throws IOException {
    try (var relay = FaultRelay.start(demo.url())) {
      var cut = new AtomicReference<CompletableFuture<Void>>();
      // The warning is printed just before the denial, the next frame that is longer than a ping.
      err =
          new StringWriter() {
            @Override
            public void flush() {
              if (cut.get() == null) {
                cut.set(relay.cutBeforeRequest(bytes -> bytes > 105));
              }
            }
          };

      var exit =
          CompletableFuture.supplyAsync(
              () -> run("delete it\n".getBytes(UTF_8), "--json", "--url", relay.url().toString()));

      assertThat(exit).succeedsWithin(Duration.ofSeconds(40)).isEqualTo(0);
      assertThat(cut.get()).isDone();
      assertThat(output().each("request", "text")).hasSize(1);
      assertThat(output().replies()).singleElement().asString().endsWith("was not run.");
    }
  }

  @Test
  void unmarkedUtf16IsRefusedWhole() {
    assertThat(chat("one\r\ntwo\r\n".getBytes(UTF_16LE))).isOne();

    assertThat(output().each("delivery", "state")).containsOnly("refused");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 9, 3 << 20})
  void aLineOverTheLimitIsRefusedWholeAndNoLaterOneGoes(int excess) {
    assertThat(chat("x".repeat(OutboxMessage.MAX_BYTES + excess) + "\ncount to 2 fast\n")).isOne();

    assertThat(output().err()).contains("Line 1", "1 MiB");
    assertThat(output().replies()).isEmpty();
  }

  @Test
  void aLineAtTheLimitGoes() {
    String line = "count to 2 fast ";
    line += "x".repeat(OutboxMessage.MAX_BYTES - line.length());

    assertThat(chat("\uFEFF" + line + "\r\n")).isZero();
    assertThat(output().replies()).containsExactly("1 2");
  }

  private int chat(String input) {
    return chat(input.getBytes(UTF_8));
  }

  private int chat(byte[] input) {
    return run(input, "--json", "--url", demo.url().toString());
  }

  private int run(byte[] input, String... arguments) {
    return run(new ByteArrayInputStream(input), arguments);
  }

  private int run(InputStream input, String... arguments) {
    return run(input, out, arguments);
  }

  private int run(InputStream input, StringWriter stdout, String... arguments) {
    var terminal =
        new Terminal(
            input,
            new PrintWriter(stdout),
            new PrintWriter(err),
            Map.of("WAKELINE_TOKEN", token, "WAKELINE_HOME", folder.resolve("home").toString()));
    return Commands.run(
        terminal, Stream.concat(Stream.of("chat"), Stream.of(arguments)).toArray(String[]::new));
  }

  private ChatOutput output() {
    return new ChatOutput(out.toString(), err.toString());
  }
}
