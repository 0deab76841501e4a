package wakeline.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.cli.CommandRun;
import wakeline.desktop.AppFolders;
import wakeline.loop.BlockingExecutor;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;
import wakeline.store.Database;

/** {@code wakeline history} and {@code wakeline chat --resume} on a real Hermes. */
@ExtendWith(RealHermesExtension.class)
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HistoryCommandIT {
  @TempDir private Path home;
  private RealHermes hermes;
  private FaultRelay relay;
  private String token;

  @BeforeEach
  void start(RealHermes real) throws IOException {
    hermes = real;
    token = real.token();
    relay = FaultRelay.start(real.url());
  }

  @AfterEach
  void stop() {
    relay.close();
  }

  @Test
  void aChatIsContinuedAndPrintedByTheIdThatChatPrints() {
    String id = run("first\n", "chat", "--json").replies().getFirst().path("chat").asText();

    List<JsonNode> replies = run("second\n", "chat", "--json", "--resume", id).replies();
    CommandRun history = run("", "history", id, "--json");

    assertThat(replies)
        .extracting(it -> it.path("text").asText())
        .containsExactly("You said: second");
    assertThat(replies.getFirst().path("chat").asText()).isEqualTo(id);
    assertThat(history.each("role")).containsExactly("user", "assistant", "user", "assistant");
    assertThat(history.each("text"))
        .containsExactly("first", "You said: first", "second", "You said: second");
    assertThat(history.each("at")).map(Instant::parse).isSorted();
    assertThat(run("", "history", id).out())
        .containsSubsequence("[user, ", "first", "[assistant, ");
  }

  @Test
  void aLongChatIsPrintedWholeAcrossACutAndContinuedByTheGatewaysId() throws Exception {
    String id = hermes.seedChat(1_200);
    var received = new AtomicLong();
    var wasCut = new AtomicBoolean();
    relay.setListener(
        chunk -> {
          if (received.addAndGet(chunk.bytes().remaining()) > 60_000 && !wasCut.getAndSet(true)) {
            BlockingExecutor.start("cut", relay::reset);
          }
        });

    CommandRun history = run("", "history", id, "--json");

    assertThat(wasCut).isTrue();
    List<Integer> numbers =
        history.each("text").stream()
            .filter(text -> text.startsWith("Message "))
            .map(text -> Integer.valueOf(text.substring(8, text.indexOf(':'))))
            .toList();
    assertThat(numbers)
        .startsWith(1, 2)
        .endsWith(1_200)
        .hasSize(1_000)
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(history.each("role")).filteredOn("tool"::equals).hasSize(100);

    assertThat(run("and on\n", "chat", "--resume", id).out().lines())
        .containsExactly("You said: and on");
    assertThat(run("", "history", id, "--json").each("text"))
        .hasSize(1_102)
        .endsWith("and on", "You said: and on");
  }

  @Test
  void anUnknownIdFailsAndLeavesNoChat() throws IOException {
    CommandRun history = run("", "history", "no-such-chat");
    CommandRun chat = run("misdirected?\n", "chat", "--resume", "no-such-chat");

    assertThat(history.exitCode()).isOne();
    assertThat(history.out()).isEmpty();
    assertThat(history.err()).contains("no-such-chat");
    assertThat(chat.exitCode()).isOne();
    assertThat(chat.err()).contains("no-such-chat");
    assertThat(hermes.model().prompts()).noneMatch(prompt -> prompt.contains("misdirected?"));
    try (var database =
        Database.open(AppFolders.of(Map.of("WAKELINE_HOME", home.toString())).database())) {
      List<String> saved =
          database.await(sql -> sql.query("SELECT id FROM chat", row -> row.getString(1)));
      assertThat(saved).isEmpty();
    }
  }

  @Test
  void aBlankIdIsAUsageError() {
    assertThat(run("", "history", "").exitCode()).isEqualTo(64);
    assertThat(run("hello\n", "chat", "--resume", "").exitCode()).isEqualTo(64);
  }

  @Test
  void historyEndsWhenTheGatewayRefusesTheTokenOrCannotBeReached() {
    token = "wrong";
    CommandRun refused = run("", "history", "any");
    relay.refuse(true);
    CommandRun unreachable = run("", "history", "any");

    assertThat(refused.exitCode()).isOne();
    assertThat(refused.err()).contains("WAKELINE_TOKEN");
    assertThat(unreachable.exitCode()).isOne();
    assertThat(unreachable.out()).isEmpty();
  }

  private CommandRun run(String input, String... arguments) {
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--url", relay.url().toString()))
            .toArray(String[]::new);
    return CommandRun.of(
        Map.of("WAKELINE_TOKEN", token, "WAKELINE_HOME", home.toString()), input, all);
  }
}
