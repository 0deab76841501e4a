package wakeline.hermes.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.home.HermesOverridesReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;

/** A Hermes 0.23.2 whose settings are not in a file, as {@code web_routers/analytics.py} has it. */
class ConfigWithoutFileTest {
  private static final String DEFAULTS = "{\"gateway\":{\"loop_watchdog_max_strikes\":3}}";
  private static final Setting STRIKES =
      HermesCatalogue.CATALOGUE.settings().stream()
          .filter(it -> it.key().equals("gateway.loop_watchdog_max_strikes"))
          .findFirst()
          .orElseThrow();

  private final ObjectNode config =
      (ObjectNode) Json.parse("{\"api_key\":\"k\",\"gateway\":{\"loop_watchdog_max_strikes\":7}}");
  private final List<String> writes = new CopyOnWriteArrayList<>();
  @TempDir private Path home;
  private HttpServer server;
  private HermesSettingsEditor editor;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    var address = GatewayAddress.parse("127.0.0.1:" + server.getAddress().getPort());
    var rest = new HermesRest(address, new SessionToken("t"));
    // Such a Hermes does not read a config.yaml that is left in its home.
    Files.writeString(home.resolve("config.yaml"), "gateway:\n  loop_watchdog_max_strikes: 9\n");
    var gatewayHome = new GatewayHome(new LocalHost(System.getenv()), home.toString());
    editor =
        new HermesSettingsEditor(
            new RestConfigStore(rest),
            Optional.of(() -> gatewayHome),
            new HermesOverridesReader(rest),
            new ConfigBackups(home));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void theSettingsAreTheServersValues() throws IOException {
    assertThat(strikes().effective()).isEqualTo(new SettingValue.Amount(7));
  }

  @Test
  void aSaveAndAResetMergeOneKeyAndNeverReplaceTheConfig() throws IOException {
    assertThat(
            editor.save(List.of(SettingChange.set(strikes(), new SettingValue.Amount(5)))).status())
        .isEqualTo(SaveResult.Status.SAVED);
    assertThat(editor.save(List.of(SettingChange.reset(strikes()))).status())
        .isEqualTo(SaveResult.Status.SAVED);

    assertThat(writes)
        .containsExactly(
            "/api/config {\"config\":{\"gateway\":{\"loop_watchdog_max_strikes\":5}}}",
            "/api/config {\"config\":{\"gateway\":{\"loop_watchdog_max_strikes\":3}}}");
    assertThat(home.resolve("config.yaml")).content().endsWith("9\n");
  }

  private SettingState strikes() throws IOException {
    return editor.open().settings().of(STRIKES);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (!exchange.getRequestMethod().equals("GET")) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      writes.add(path + " " + body);
      new ObjectMapper().readerForUpdating(config).readValue(Json.parse(body).path("config"));
    }
    switch (path) {
      case "/api/config" -> send(exchange, 200, config.toString());
      case "/api/config/defaults" -> send(exchange, 200, DEFAULTS);
      case "/api/status" ->
          send(exchange, 200, "{\"version\":\"0.23.2\",\"gateway_running\":true}");
      case "/api/config/raw" -> send(exchange, 409, "{\"detail\":\"There is no file.\"}");
      default -> send(exchange, 404, "{\"detail\":\"Not Found\"}");
    }
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
