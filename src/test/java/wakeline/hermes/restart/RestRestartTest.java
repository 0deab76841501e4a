package wakeline.hermes.restart;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartResult;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;

/** Which requests follow what the server shows. RestartIT has the same against real Hermes. */
class RestRestartTest {
  private static final String STOPPED_ONLY =
      "'✓ Stopped gateway for this profile','✓ The host gateway already serves it — nothing to start.'";

  /** What the server shows after a request. The gateway's pid is zero while none runs. */
  private record ServerState(int gateway, int command, boolean running, int exit, String lines) {}

  private final List<String> posts = new CopyOnWriteArrayList<>();
  private final Queue<ServerState> afterEachPost = new ConcurrentLinkedQueue<>();
  private final Map<String, String> files = new ConcurrentHashMap<>();
  private volatile ServerState now = new ServerState(70, 0, false, 0, "");
  private volatile String conflict = "";
  private volatile String loseAnswerTo = "";
  private volatile boolean garblesReplies;
  private final List<String> written = new CopyOnWriteArrayList<>();
  private final AtomicInteger pollsUntilStopEnds = new AtomicInteger();
  private HttpServer server;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aCommandThatOnlyStoppedTheGatewayIsFollowedByOneThatStartsIt() {
    var stoppedOnly = new ServerState(0, 80, false, 0, STOPPED_ONLY);
    afterEachPost.addAll(List.of(stoppedOnly, stoppedOnly, new ServerState(90, 90, true, 0, "")));

    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts)
        .as("the server ignores the second")
        .containsExactly("restart", "restart", "restart");
  }

  @Test
  void theSecondCommandIsTriedOnlyOnce() {
    afterEachPost.add(new ServerState(0, 80, false, 0, STOPPED_ONLY));
    afterEachPost.add(new ServerState(0, 90, false, 0, STOPPED_ONLY));

    assertThat(restart()).isInstanceOf(RestartResult.Failed.class);
    assertThat(posts).hasSize(2);
  }

  @Test
  void aGatewayThatSomebodyElseHasStartedMeanwhileIsLeftAlone() {
    afterEachPost.add(new ServerState(85, 80, false, 0, STOPPED_ONLY));

    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts).hasSize(1);
  }

  @Test
  void aServiceThatHasYetToComeBackIsNotAskedAgain() {
    afterEachPost.add(new ServerState(0, 80, false, 0, "'✓ User service restarted'"));

    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts).hasSize(1);
  }

  @Test
  void aCommandThatFailsIsQuotedAtOnce() {
    afterEachPost.add(new ServerState(70, 80, false, 1, "'System gateway restart requires root.'"));

    assertThat(restart().message()).endsWith("requires root.");
  }

  @Test
  void aLostAnswerIsNeverSentAgain() {
    assertThat(restart()).isInstanceOf(RestartResult.MayHaveArrived.class);
    assertThat(posts).hasSize(1);
  }

  /** The route takes only a profile, and never refuses for running work. */
  @Test
  void aSuccessThatCannotBeReadIsNoRefusal() {
    garblesReplies = true;
    afterEachPost.add(now);

    assertThat(restart()).isInstanceOf(RestartResult.MayHaveArrived.class);
    assertThat(posts).hasSize(1);
  }

  @Test
  void aConflictIsARefusalInHermessWords() {
    conflict = "This profile is served by another gateway.";

    assertThat(restart()).isInstanceOf(RestartResult.Refused.class);
    assertThat(restart().message()).contains(conflict).doesNotContain("running work");
  }

  @Test
  void aGatewayThatIsTheServersLastCommandIsStoppedFirst() {
    pollsUntilStopEnds.set(2);
    now = new ServerState(70, 70, true, 0, "");
    afterEachPost.addAll(
        List.of(new ServerState(0, 70, false, 0, ""), new ServerState(90, 90, true, 0, "")));

    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts).containsExactly("stop", "restart");
    assertThat(pollsUntilStopEnds).as("the stop command would kill the new one").hasValue(0);
  }

  @Test
  void aStopWhoseAnswerWasLostIsStillFollowedByAStart() {
    loseAnswerTo = "/api/gateway/stop";
    now = new ServerState(70, 70, true, 0, "");
    afterEachPost.addAll(
        List.of(new ServerState(0, 70, false, 0, ""), new ServerState(90, 90, true, 0, "")));

    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts).containsExactly("stop", "restart");
  }

  @Test
  void aStopThatIsRefusedLeavesNoNoteOfARestart() {
    conflict = "No.";
    now = new ServerState(70, 70, true, 0, "");

    assertThat(restart()).isInstanceOf(RestartResult.Refused.class);
    assertThat(written).hasSize(2);
    assertThat(written.getFirst()).contains("\"pid\":70");
    assertThat(written.getLast()).doesNotContain("pid");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ~/.config/systemd/user/hermes-gateway.service  | Environment=HERMES_HOME=%s
          /etc/systemd/system/hermes-gateway.service     | Environment=\\"HERMES_HOME=%s\\"
          ~/Library/LaunchAgents/ai.hermes.gateway.plist | <key>HERMES_HOME</key> <string>%s</string>
          """)
  void theServerIsNotAskedWhileItWouldRestartAnotherHomesService(String file, String line) {
    files.put("/h/gateway_state.json", "{}");
    files.put("/other/gateway_state.json", "{}");
    files.put(file, line.formatted("/other"));
    assertThat(restart().message()).contains("/other");
    assertThat(posts).isEmpty();

    files.put(file, line.formatted("/h"));
    afterEachPost.add(new ServerState(90, 80, false, 0, ""));
    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
  }

  @Test
  void aFrozenGatewayThatIsTheServersLastCommandIsNotStopped() {
    now = new ServerState(70, 70, true, 0, "");

    assertThat(restart(ProcessInfo.UNKNOWN.asFrozen()).message()).contains("kill -9 70");
    assertThat(posts).isEmpty();
  }

  @Test
  void anOldHermesIsNotAskedWhileItWouldRestartItsActiveProfile() {
    files.put("/h/gateway_state.json", "{}");
    files.put("/h/active_profile", "ledger");

    assertThat(restart().message()).contains("ledger", "-p 'default' gateway restart");
    assertThat(posts).isEmpty();
  }

  @Test
  void aContainersMainProcessIsLeftAloneUnlessS6RunsIt() {
    files.put("/h/gateway_state.json", "{\\'pid\\':1}");
    assertThat(restart()).isInstanceOf(RestartResult.Refused.class);

    files.put("/run/service/gateway-default/run", "");
    afterEachPost.add(new ServerState(90, 80, false, 0, ""));
    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
    assertThat(posts).hasSize(1);
  }

  @Test
  void aStoppedLaunchdJobIsNotTakenForAnotherProcessManager() {
    now = new ServerState(0, 0, false, 0, "");
    String plist = "~/Library/LaunchAgents/ai.hermes.gateway.plist";
    String job = "--external-supervisor <key>HERMES_HOME</key> <string>%s</string>";
    files.put("/h/gateway_state.json", "{\\'argv\\':[\\'hermes\\',\\'--external-supervisor\\']}");
    files.put(plist, job.formatted("/other"));
    assertThat(restart().message()).startsWith("A process manager runs");

    files.put(plist, job.formatted("/h"));
    afterEachPost.add(new ServerState(90, 80, false, 0, ""));
    assertThat(restart()).isInstanceOf(RestartResult.Accepted.class);
  }

  private RestartResult restart() {
    return restart(ProcessInfo.UNKNOWN);
  }

  private RestartResult restart(ProcessInfo process) {
    var rest =
        new HermesRest(
            GatewayAddress.parse("http://127.0.0.1:" + server.getAddress().getPort()),
            new SessionToken("secret"));
    RestartResult first = RestRestart.begin(rest, process);
    return first instanceof RestartResult.InProgress begun ? begun.await() : first;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (path.equals("/api/fs/write-text")) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      written.add(Json.text(Json.parse(body), "content"));
      send(exchange, 200, "{}");
    } else if (exchange.getRequestMethod().equals("POST")) {
      posts.add(exchange.getRequestURI().toString().substring(path.lastIndexOf('/') + 1));
      if (!conflict.isEmpty()) {
        send(exchange, 409, "{'detail':'" + conflict + "'}");
        return;
      }
      if (afterEachPost.isEmpty()) {
        send(exchange, 502, "");
        return;
      }
      now = afterEachPost.remove();
      if (garblesReplies) {
        send(exchange, 200, "{'ok':tr");
        return;
      }
      int code = path.equals(loseAnswerTo) ? 502 : 200;
      send(exchange, code, "{'ok':true,'pid':%d}".formatted(now.command()));
    } else if (path.equals("/api/status")) {
      send(
          exchange,
          200,
          "{'gateway_running':%s,'gateway_pid':%d,'hermes_home':'/h','profiles':['default','ledger']}"
              .formatted(now.gateway() != 0, now.gateway()));
    } else if (path.startsWith("/api/actions/gateway-stop")) {
      send(exchange, 200, "{'running':%s}".formatted(pollsUntilStopEnds.decrementAndGet() > 0));
    } else if (path.startsWith("/api/actions")) {
      send(
          exchange,
          200,
          "{'pid':%d,'running':%s,'exit_code':%d,'lines':[%s]}"
              .formatted(now.command(), now.running(), now.exit(), now.lines()));
    } else {
      String file = exchange.getRequestURI().getQuery().substring("path=".length());
      String text = files.get(file);
      send(
          exchange,
          text == null ? 404 : 200,
          text == null
              ? "{'detail':'File not found'}"
              : "{'text':'%s','path':'%s'}".formatted(text, file));
    }
  }

  private static void send(HttpExchange exchange, int code, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(code, 0);
      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
    }
  }
}
