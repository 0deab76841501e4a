package wakeline.cli.chats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import wakeline.cli.CommandRun;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;
import wakeline.rig.RealHermes;
import wakeline.rig.SecondClient;

/** {@code wakeline chats} and {@code wakeline inbox} on a real Hermes. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ChatsCommandIT {
  private static RealHermes hermes;
  @TempDir private Path home;

  @BeforeAll
  static void start() throws Exception {
    hermes = RealHermes.launch();
    hermes.seedChats(230, 2, "tui", "own");
    hermes.seedChats(3, 2, "cron", "cron_feed_20260101_");
    new HermesRest(GatewayAddress.parse(hermes.url().toString()), new SessionToken(hermes.token()))
        .send(
            "PATCH",
            "/api/sessions/own000001",
            Json.object().put("archived", true).put("title", "Grüße \"in\" a title"));
  }

  @AfterAll
  static void stop() {
    if (hermes != null) {
      hermes.close();
    }
  }

  @Test
  void everyChatIsListedNewestFirstAndAllAddsRunsAndArchivedChats() {
    CommandRun usual = run("chats", "--json");
    CommandRun all = run("chats", "--json", "--all");

    assertThat(usual.each("id"))
        .filteredOn(id -> id.matches("own.*|cron.*"))
        .hasSize(229)
        .startsWith("own000229")
        .endsWith("own000002", "own000000");
    assertThat(all.each("at")).map(Instant::parse).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(all.each("source")).filteredOn("cron"::equals).hasSize(3);
    assertThat(all.lines())
        .filteredOn(it -> it.path("archived").asBoolean())
        .singleElement()
        .satisfies(
            it -> {
              assertThat(it.fieldNames())
                  .toIterable()
                  .containsExactly("id", "title", "source", "at", "pinned", "archived");
              assertThat(it.path("title").asText()).isEqualTo("Grüße \"in\" a title");
            });
  }

  @Test
  void aSearchNeedsEveryWordHoweverFarApartTheyAre() {
    try (var other = new SecondClient(hermes.url(), hermes.token())) {
      other.submit("An opening.\n\nThe okapi. " + "Filler. ".repeat(90) + "The quagga.");
      other.awaitReply("quagga");

      assertThat(run("chats", "--json", "--all", "--search", "okapi quagga").each("id"))
          .containsExactly(other.chatId());
    }
    for (String words : List.of("okapi wombat", "Message wombat", "okapi Message")) {
      CommandRun none = run("chats", "--all", "--search", words);
      assertThat(none.out()).as(words).isEmpty();
      assertThat(none.exitCode()).as(words).isZero();
    }
  }

  @Test
  void aSearchCoversTitlesAndMessagesThatWereNeverFetched() {
    try (var other = new SecondClient(hermes.url(), hermes.token())) {
      other.submit("A first line.\n\n" + "Filler. ".repeat(20) + "The aardvark is late.");
      other.awaitReply("aardvark");

      assertThat(run("chats", "--json", "--search", "aardvark").each("id"))
          .containsExactly(other.chatId());
    }
    assertThat(run("chats", "--json", "--all", "--search", "grüße").each("id"))
        .containsExactly("own000001");
    assertThat(run("chats", "--search", " ").exitCode()).isEqualTo(64);
    CommandRun tooMany = run("chats", "--search", "Message");
    assertThat(tooMany.exitCode()).isOne();
    assertThat(tooMany.err()).contains("more chats may match");
  }

  @Test
  void theInboxShowsAnotherClientsQuestion() {
    try (var other = new SecondClient(hermes.url(), hermes.token())) {
      other.submit("Please ask me.");
      other
          .wire()
          .await(
              "the question",
              frame ->
                  frame.toString().contains("Which colour?")
                      && !frame.toString().contains("tool."));

      assertThat(run("inbox", "--json").lines())
          .filteredOn(it -> it.path("kind").asText().equals("question"))
          .singleElement()
          .satisfies(
              it -> {
                assertThat(it.path("chat").asText()).isEqualTo(other.chatId());
                assertThat(it.path("connection").asText()).contains("127.0.0.1");
              });
    }
  }

  @Test
  void aGatewayThatCannotBeSeenIsAnAlarmAndNotAnEmptyInbox() {
    Map<String, String> wrong = Map.of("WAKELINE_TOKEN", "wrong", "WAKELINE_HOME", home.toString());

    CommandRun inbox = CommandRun.of(wrong, "", "inbox", "--url", hermes.url().toString());
    CommandRun chats = CommandRun.of(wrong, "", "chats", "--url", hermes.url().toString());
    CommandRun unnamed = CommandRun.of(wrong, "", "inbox");

    assertThat(List.of(inbox, chats, unnamed)).extracting(CommandRun::exitCode).containsOnly(1);
    assertThat(inbox.out()).contains("Wakeline cannot reach the gateway", "WAKELINE_TOKEN");
    assertThat(chats.out()).isEmpty();
    assertThat(unnamed.err()).contains("No connection is saved, or all are paused");
  }

  private CommandRun run(String... arguments) {
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--url", hermes.url().toString()))
            .toArray(String[]::new);
    return CommandRun.of(
        Map.of("WAKELINE_TOKEN", hermes.token(), "WAKELINE_HOME", home.toString()), "", all);
  }
}
