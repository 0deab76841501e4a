package wakeline.cli.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.cli.common.Terminal;
import wakeline.connection.CoreServices;
import wakeline.connection.TestGateways;
import wakeline.connection.saved.Products;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.rig.FaultRelay;
import wakeline.rig.WireClient;

/** Where the alarms of {@code guard --chat} go, on a gateway that has a chat called Ops. */
class AlarmChatSenderIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(40);

  private final StringWriter err = new StringWriter();
  @TempDir private Path folder;
  private DemoGateway demo;
  private FaultRelay relay;
  private WireClient other;
  private CoreServices core;
  private String stored;

  @BeforeEach
  void makeAChatThatThisComputerHasNeverOpened() throws IOException {
    demo = DemoGateway.start(folder.resolve("demo"));
    relay = FaultRelay.start(demo.url());
    other = new WireClient(demo.url(), demo.token());
    var created = other.result("session.create", Map.of());
    String live = created.path("session_id").asText();
    stored = created.path("stored_session_id").asText();
    other.result("prompt.submit", Map.of("session_id", live, "text", "hello"));
    other.awaitEvent("message.complete");
    other.result("session.title", Map.of("session_id", live, "title", "Ops"));
    var folders = AppFolders.of(Map.of("WAKELINE_HOME", folder.resolve("home").toString()));
    core = CoreServices.open(folders, ProcessKind.GUARD);
  }

  @AfterEach
  void close() {
    core.close();
    other.close();
    relay.close();
    demo.close();
  }

  @Test
  void anAlarmFromBeforeTheFirstLinkReachesTheNamedChat() throws IOException {
    relay.refuse(true);
    try (AlarmChatSender alarms = start()) {
      alarms.send("It is down.");
      relay.refuse(false);

      awaitPrompts("hello", "It is down.");
    }
  }

  @Test
  void anAlarmThatIsLeftUnconfirmedHoldsNoLaterOneBack() throws IOException {
    try (AlarmChatSender alarms = start()) {
      alarms.send("first");
      awaitPrompts("hello", "first");

      var cut = relay.cutBeforeRequest(bytes -> bytes > 2_000);
      alarms.send("x".repeat(2_000));
      alarms.send("third");

      awaitPrompts("hello", "first", "third");
      assertThat(cut).isDone();
      assertThat(err.toString()).contains("An alarm may not have reached the chat");
    }
  }

  @Test
  void anAlarmLeavesTheDraftThatTheWindowHasSaved() throws IOException {
    try (AlarmChatSender alarms = start()) {
      alarms.send("first");
      awaitPrompts("hello", "first");
      core.database().await(sql -> sql.update("UPDATE chat SET draft = 'half a thought'"));

      alarms.send("second");

      awaitPrompts("hello", "first", "second");
      List<String> drafts =
          core.database()
              .await(sql -> sql.query("SELECT draft FROM chat", row -> row.getString(1)));
      assertThat(drafts).containsExactly("half a thought");
    }
  }

  private AlarmChatSender start() throws IOException {
    var saved =
        core.savedConnections()
            .findOrCreate(GatewayAddress.parse(relay.url().toString()), Products.DEFAULT);
    var to = new PrintWriter(err, true);
    return new AlarmChatSender(
        core,
        TestGateways.withToken(core, saved, new SessionToken(demo.token())),
        "ops",
        new Terminal(InputStream.nullInputStream(), to, to, Map.of()));
  }

  private void awaitPrompts(String... prompts) {
    await()
        .atMost(TIMEOUT)
        .untilAsserted(
            () ->
                assertThat(
                        other
                            .result("session.resume", Map.of("session_id", stored))
                            .path("messages"))
                    .as("%s", err)
                    .filteredOn(row -> row.path("role").asText().equals("user"))
                    .map(row -> row.path("text").asText())
                    .containsExactly(prompts));
  }
}
