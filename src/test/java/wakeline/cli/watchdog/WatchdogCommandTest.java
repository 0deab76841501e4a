package wakeline.cli.watchdog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.PATH;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a server with fixed answers, which says ok to every write and keeps none. */
class WatchdogCommandTest {
  private static final String KEY = "gateway.loop_watchdog_probe_interval_s";

  private final Map<String, String> answers =
      new ConcurrentHashMap<>(
          Map.of(
              "/api/status", "{\"version\": \"0.22.2\"}",
              "/api/env", "{}",
              "/api/config", "{\"ok\": true}",
              "/api/config/defaults", "{\"gateway\": {\"loop_watchdog_probe_interval_s\": 30.0}}",
              "/api/config/raw",
                  "{\"yaml\": \"gateway: {loop_watchdog_probe_interval_s: 20.0}\"}"));
  private final List<String> writes = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            if (!exchange.getRequestMethod().equals("GET")) {
              writes.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
            String path = exchange.getRequestURI().getPath();
            exchange.sendResponseHeaders(answers.containsKey(path) ? 200 : 404, 0);
            String missing = "{\"detail\": \"Path not found\"}";
            exchange.getResponseBody().write(answers.getOrDefault(path, missing).getBytes(UTF_8));
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private WatchdogRun run(String arguments) {
    String url = "--url 127.0.0.1:" + server.getAddress().getPort();
    return WatchdogRun.of("token", arguments.replace("URL", url).replace("KEY", KEY));
  }

  @ParameterizedTest
  @ValueSource(strings = {"URL get KEY", "get URL KEY", "get KEY URL"})
  void getPrintsOnlyTheValueWhereverTheUrlStands(String arguments) {
    assertThat(run(arguments)).isEqualTo(new WatchdogRun(0, "20", ""));
  }

  @Test
  void aMalformedTokenIsNoObstacleWhereNoneIsNeeded(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("config.yaml"), "gateway: {loop_watchdog_max_strikes: 7}\n");
    WatchdogRun run = WatchdogRun.of("é", "get loop_watchdog_max_strikes --home " + folder);
    assertThat(run.out()).as(run.err()).isEqualTo("7");
  }

  @Test
  void listShowsEveryKeyWithItsRange() {
    WatchdogRun run = run("list URL");
    assertThat(run.out()).hasLineCount(15).containsPattern(KEY + " +20 +30 +1 to 3600 s +20");
    assertThat(run.exit()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-5", "-0.5", "-5s", "-inf", "-1h", "NaN", "1,000", "99999"})
  void aBadValueExitsOneAndNamesTheRange(String value) {
    WatchdogRun run = run("set KEY " + value + " URL");
    assertThat(run.err()).contains("1 to 3600 s").hasLineCount(1);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(writes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "URL",
        "get URL",
        "get KEY",
        "set KEY URL",
        "set KEY 5 6 URL",
        "set KEY --force URL",
        "set KEY 5 --force URL",
        "get gateway.nonsense URL",
        "set nonsense 5 URL",
        "frobnicate URL",
        "list --url ftp://x"
      })
  void aWrongCallExits64(String arguments) {
    WatchdogRun run = run(arguments);
    assertThat(run.exit()).isEqualTo(64);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).isNotEmpty().doesNotContain("Exception");
  }

  @Test
  void aWriteThatIsNotKeptExitsOne() {
    WatchdogRun run = run("set KEY 2min URL");
    assertThat(writes)
        .containsExactly("{\"config\":{\"gateway\":{\"loop_watchdog_probe_interval_s\":120}}}");
    assertThat(run.err()).contains("Not saved");
    assertThat(run.exit()).isEqualTo(1);
  }

  @Test
  void aServerThatRefusesTheUploadRewritesTheFileOnlyIfAllowedAndACopyIsKept(@TempDir Path home)
      throws IOException {
    answers.put("/api/config/raw", "{\"path\": \"/h/config.yaml\", \"yaml\": \"a: 1 # mine\"}");
    var environment = Map.of("WAKELINE_TOKEN", "token", "WAKELINE_HOME", home.toString());
    String set = "set " + KEY + " 5 --url 127.0.0.1:" + server.getAddress().getPort();

    WatchdogRun refused = WatchdogRun.of(environment, set);
    assertThat(refused.err()).contains("comments", "--allow-rewrite");
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(writes).noneMatch(body -> body.startsWith("{\"config\""));

    WatchdogRun.of(environment, set + " --allow-rewrite");
    assertThat(writes.getLast()).startsWith("{\"config\"");
    try (var copies = Files.list(home.resolve("config-copies"))) {
      assertThat(copies).singleElement(PATH).hasContent("a: 1 # mine");
    }
  }

  @Test
  void anAnswerWithoutAFileIsNotTakenForAnEmptyFile() {
    answers.put("/api/config/raw", "{}");
    WatchdogRun run = run("set KEY 5 URL");
    assertThat(run.err()).contains("did not send a config file");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(writes).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0.20.5, true", "0.20.6, false", "0.20.10, false", "1.0.6, false"})
  void warnsOfVersionsThatListAKeyAndMayIgnoreIt(String version, boolean warned) {
    answers.put("/api/status", "{\"version\": \"" + version + "\"}");
    assertThat(run("get KEY URL").err().contains("may be too old")).isEqualTo(warned);
  }
}
