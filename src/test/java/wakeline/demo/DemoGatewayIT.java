package wakeline.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static wakeline.demo.wire.DemoJson.object;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.demo.DemoStatus.State;
import wakeline.demo.server.PortListener;
import wakeline.demo.wire.DemoJson;
import wakeline.rig.WireClient;

/** The fault switches and the supervisor, over real sockets. */
class DemoGatewayIT {
  /** The rig's model stub outlives its tests, and its threads have the same names as the demo's. */
  private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();

  /** Long enough for an answer that should not come; a slow machine can only make this pass. */
  private static final Duration SILENCE = Duration.ofMillis(200);

  @TempDir Path home;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final List<WireClient> clients = new CopyOnWriteArrayList<>();
  private final List<DemoStatus> statuses = new CopyOnWriteArrayList<>();
  private DemoGateway demo;

  @BeforeEach
  void start() throws IOException {
    demo = DemoGateway.start(home);
    demo.status().subscribe(statuses::add);
  }

  @AfterEach
  void close() {
    clients.forEach(WireClient::close);
    http.shutdownNow();
    demo.close();
  }

  @Test
  void aCutSocketHearsNothingWhileItsTurnEndsOnANewOne() {
    WireClient cut = connect();
    JsonNode chat = ask(cut, "ask me");
    String question =
        cut.await("question", frame -> frame.path("method").asText().equals("clarify"))
            .path("id")
            .asText();

    demo.cutLink();
    cut.send(Map.of("id", question, "result", Map.of("answers", Map.of("q0", "red"))));
    var pong = cut.ping("anyone?");
    WireClient fresh = connect();
    fresh.result("session.resume", Map.of("session_id", chat.path("stored_session_id")));
    fresh.send(Map.of("id", question, "result", Map.of("answers", Map.of("q0", "blue"))));

    assertThat(fresh.awaitEvent("message.complete").at("/payload/text").asText())
        .isEqualTo("You chose blue.");
    assertThat(cut.frames().toString()).doesNotContain("You chose");
    assertThat(pong).isNotDone();
    assertThat(cut.isClosed()).isFalse();
  }

  @Test
  void aFrozenLoopAnswersNothingUntilItThaws() {
    WireClient client = connect();
    demo.freeze();
    awaitStatus(State.FROZEN, 1);
    List<CompletableFuture<?>> answers =
        List.of(client.ping("anyone?"), status(), dial(new WebSocket.Listener() {}));
    client.send(Map.of("id", "beat", "method", "gateway.ping"));
    Predicate<JsonNode> isBeat = frame -> frame.path("id").asText().equals("beat");

    eventually()
        .during(SILENCE)
        .until(
            () ->
                answers.stream().noneMatch(CompletableFuture::isDone)
                    && client.frames().stream().noneMatch(isBeat));

    demo.thaw();
    awaitStatus(State.RUNNING, 1);
    answers.forEach(CompletableFuture::join);
    assertThat(client.await("pong", isBeat).at("/result/ok").asBoolean()).isTrue();
  }

  @Test
  void theWatchdogEndsAFrozenGatewayAndTheSupervisorRelaunchesIt() throws IOException {
    Files.writeString(
        home.resolve("config.yaml"),
        "gateway: {loop_watchdog_probe_interval_s: 1, loop_watchdog_probe_timeout_s: 1, loop_watchdog_max_strikes: 2}");
    assertThat(demo.status().get().watchdog()).endsWith("90 to 120 s.");
    demo.restart();
    assertThat(awaitStatus(State.RUNNING, 2).watchdog()).endsWith("3 to 4 s.");
    WireClient client = connect();
    var evidence = recordsWhenDown();

    demo.freeze();

    assertThat(awaitStatus(State.RUNNING, 3).lastExit()).contains("watchdog", "exit 75");
    assertThat(statuses)
        .filteredOn(status -> status.state() == State.FROZEN)
        .extracting(DemoStatus::strikes)
        .endsWith(1, 2);
    assertThat(evidence.join().at("/ledger/exit_code").asInt()).isEqualTo(75);
    assertThat(evidence.join().findValuesAsText("exit_reason"))
        .containsExactly("loop_liveness_watchdog", "loop_liveness_watchdog");
    assertThat(evidence.join().at("/state/gateway_state").asText()).isEqualTo("degraded");
    assertThat(home.resolve("logs/gateway-shutdown-watchdog.log"))
        .content()
        .contains("loop_liveness_watchdog_fired", "GatewayLoop.blockWhileFrozen");
    eventually().until(client::isClosed);
    assertThat(status().join().body()).contains("\"last_boot_unclean\":false");
  }

  @Test
  void aCrashLosesTheLiveSessionButNotThePrompt() {
    WireClient before = connect();
    JsonNode chat = ask(before, "count to 2000");
    var evidence = recordsWhenDown();

    demo.crash();
    eventually().until(before::isClosed);
    awaitStatus(State.RUNNING, 2);

    assertThat(evidence.join().at("/ledger/phase").asText()).isEqualTo("running");
    assertThat(status().join().body()).contains("\"last_boot_unclean\":true");
    WireClient after = connect();
    assertThat(after.awaitEvent("gateway.ready").at("/payload/replay_epoch"))
        .isNotEqualTo(before.awaitEvent("gateway.ready").at("/payload/replay_epoch"));
    assertThat(
            after
                .call("session.activate", Map.of("session_id", chat.path("session_id")))
                .at("/error/code")
                .asInt())
        .isEqualTo(4001);
    assertThat(
            after
                .result("session.resume", Map.of("session_id", chat.path("stored_session_id")))
                .path("messages")
                .findValuesAsText("text"))
        .containsExactly("count to 2000");
  }

  @Test
  void aPlannedStopSaysGoodbyeAndStaysDownUntilARestart() {
    var closeCode = new CompletableFuture<Integer>();
    dial(new WebSocket.Listener() {
          @Override
          public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            closeCode.complete(code);
            return null;
          }
        })
        .join();
    URI url = demo.url();
    var evidence = recordsWhenDown();

    demo.stop();
    awaitStatus(State.STOPPED, 1);

    eventually().until(closeCode::isDone);
    assertThat(closeCode).isCompletedWithValue(1012);
    assertThat(evidence.join().at("/ledger/exit_reason").asText()).isEqualTo("graceful_shutdown");
    assertThat(evidence.join().at("/state/gateway_state").asText()).isEqualTo("stopped");
    assertThatThrownBy(() -> status().join()).hasCauseInstanceOf(ConnectException.class);

    demo.restart();
    awaitStatus(State.RUNNING, 2);
    assertThat(demo.url()).isEqualTo(url);
    assertThat(connect().result("gateway.ping", Map.of())).isEqualTo(object("ok", true));
  }

  @Test
  void aRestartOntoATakenPortSaysWhyItStaysDown() throws IOException {
    demo.stop();
    awaitStatus(State.STOPPED, 1);
    try (var _ =
        new ServerSocket(demo.url().getPort(), 0, InetAddress.ofLiteral(PortListener.HOST))) {
      demo.restart();
      eventually().until(() -> demo.status().get().lastExit().startsWith("It could not start"));
    }

    assertThat(demo.status().get().state()).isEqualTo(State.STOPPED);
  }

  @Test
  void aHomeThatIsAFileFailsTheStartByName() throws IOException {
    Path file = Files.createFile(home.resolve("a-file"));

    assertThatThrownBy(() -> DemoGateway.start(file))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(file.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET /api/status HTTP/1.1;Host: elsewhere.invalid | 400",
        "GET /api/ws?token=TOKEN HTTP/1.1;Host: localhost;Upgrade: websocket;Origin: https://elsewhere.invalid | 403",
        "GET /api/other?token=TOKEN HTTP/1.1;Host: localhost;Upgrade: websocket | 403",
        "GET /api/sessions?limit=many HTTP/1.1;Host: localhost;Authorization: Bearer TOKEN | 422",
        "hello | 400"
      })
  void aBadRequestIsRefused(String head, String status) throws IOException {
    try (var socket = new Socket(InetAddress.ofLiteral(PortListener.HOST), demo.url().getPort())) {
      socket
          .getOutputStream()
          .write(
              (head.replace("TOKEN", demo.token()).replace(";", "\r\n") + "\r\n\r\n")
                  .getBytes(UTF_8));

      assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
          .isEqualTo("HTTP/1.1 " + status);
    }
  }

  @Test
  void closingLeavesNoThreadEvenWhenCutAndFrozen() {
    ask(connect(), "count to 2000");
    status().join();
    demo.cutLink();
    connect();
    demo.freeze();
    awaitStatus(State.FROZEN, 1);
    List<Thread> running =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !earlierThreads.contains(thread))
            .filter(thread -> thread.getName().matches("demo-.*|HTTP-Dispatcher|idle-timeout-task"))
            .toList();
    assertThat(running).extracting(Thread::getName).contains("demo-gateway", "demo-watchdog");

    demo.close();
    demo.restart();

    eventually().untilAsserted(() -> assertThat(running).noneMatch(Thread::isAlive));
    assertThat(demo.status().get().state()).isEqualTo(State.STOPPED);
  }

  private WireClient connect() {
    var client = new WireClient(demo.url(), demo.token());
    clients.add(client);
    client.result("client.capabilities", Map.of("server_requests", true));
    return client;
  }

  private CompletableFuture<WebSocket> dial(WebSocket.Listener listener) {
    return http.newWebSocketBuilder()
        .buildAsync(
            URI.create("ws://" + demo.url().getAuthority() + "/api/ws?token=" + demo.token()),
            listener);
  }

  private static JsonNode ask(WireClient client, String prompt) {
    JsonNode chat = client.result("session.create", Map.of());
    client.result("prompt.submit", Map.of("session_id", chat.path("session_id"), "text", prompt));
    return chat;
  }

  private CompletableFuture<HttpResponse<String>> status() {
    return http.sendAsync(
        HttpRequest.newBuilder(demo.url().resolve("/api/status")).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  /** The ledger and the state file, read on the supervisor's thread before a boot replaces them. */
  private CompletableFuture<JsonNode> recordsWhenDown() {
    var records = new CompletableFuture<JsonNode>();
    demo.status()
        .subscribe(
            status -> {
              if (status.state() == State.RELAUNCHING || status.state() == State.STOPPED) {
                records.complete(
                    object(
                        "ledger",
                        read("state/gateway.lifecycle.json"),
                        "state",
                        read("gateway_state.json")));
              }
            });
    return records.orTimeout(1, TimeUnit.MINUTES);
  }

  private JsonNode read(String name) {
    try {
      return DemoJson.MAPPER.readTree(home.resolve(name).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DemoStatus awaitStatus(State state, int boots) {
    return eventually()
        .until(demo.status()::get, status -> status.state() == state && status.boots() == boots);
  }

  private static ConditionFactory eventually() {
    return await().atMost(Duration.ofMinutes(1)).pollInterval(Duration.ofMillis(10));
  }
}
