package wakeline.cli.health;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.connection.saved.Products;
import wakeline.connection.saved.SavedConnectionStore;
import wakeline.demo.DemoGateway;
import wakeline.desktop.AppFolders;
import wakeline.health.supervisor.StubMachine;
import wakeline.net.GatewayAddress;
import wakeline.store.Database;

/** The command, against a server that offers its status and none of its files. */
class HealthCommandIT {
  private HttpServer server;
  private volatile String status;
  private volatile String jobs = "[]";

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", exchange -> answer(exchange, 404, "{'detail':'Not Found'}"));
    server.createContext("/api/cron/jobs", exchange -> answer(exchange, 200, jobs));
    server.createContext("/api/profiles/active", exchange -> answer(exchange, 200, "{}"));
    server.createContext(
        "/api/status",
        exchange -> answer(exchange, status.contains("'error'") ? 503 : 200, status));
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aServerThatAnswersIsNoProofOfItsGateway() {
    String running = "{'gateway_running':true,'gateway_state':'running','memory':{%s}}";
    status = running.formatted("'sampled_at':'" + Instant.now() + "'");
    assertThat(look().result()).isEqualTo("0 running");

    status = running.formatted("'sampled_at':'" + Instant.now().minusSeconds(7 * 3600) + "'");
    HealthRun frozen = look();
    assertThat(frozen.result()).isEqualTo("2 wedged");
    assertThat(frozen.json().path("evidence").findValues("age_s"))
        .anyMatch(age -> age.asLong() > 25_000);

    status = running.formatted("");
    assertThat(look().result()).isEqualTo("3 unknown");

    server.stop(0);
    assertThat(look().result()).isEqualTo("3 unknown");
    assertThat(look().json().path("evidence")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 stopped         | 'stopped','memory':{'boot_id':null}
          2 crashed         | 'stopped','memory':{'boot_id':'2026-01-01T00:00:00+00:00'}
          3 unknown         | 'stopped'
          1 stopped         | null
          2 misconfigured   | 'startup_failed','gateway_exit_reason':'No token'
          2 watchdog-killed | 'degraded','gateway_exit_reason':'loop_liveness_watchdog'
          """)
  void theStatusOfADeadGatewayDecidesOnlyWhereItCan(String result, String state) {
    status = "{'gateway_running':false,'gateway_state':" + state + "}";

    assertThat(look().result()).isEqualTo(result);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1 starting | {'error':'gateway_not_ready','state':'starting'}
          3 unknown  | {'error':'bad gateway'}
          3 unknown  | {}
          3 unknown  | ``
          3 unknown  | <html>
          """)
  void anAnswerThatIsNoStatusIsNeverGreen(String result, String body) {
    status = body;

    assertThat(look().result()).isEqualTo(result);
  }

  @Test
  void readsTheDemoByItsAddressAndByItsFiles(@TempDir Path home) throws IOException {
    try (var demo = DemoGateway.start(home)) {
      String url = demo.url().toString();
      assertThat(HealthRun.of(demo.token(), "--url", url).out())
          .contains(
              "Connection: running", "Gateway service: running", "The gateway service responded.");
      assertThat(HealthRun.of("wrong", "--json", "--url", url).result()).isEqualTo("3 unknown");
    }
    assertThat(HealthRun.of("", "--json", "--home", "" + home).result()).isEqualTo("1 stopped");

    Files.writeString(home.resolve("gateway_state.json"), "");
    assertThat(HealthRun.of("", "--home", "" + home).out())
        .startsWith("unknown: gateway_state.json is empty.");
  }

  @Test
  void aSavedConnectionRemembersThatAJobWasPaused(@TempDir Path home) throws IOException {
    Instant now = Instant.now();
    var environment =
        Map.of("WAKELINE_HOME", "" + home, "WAKELINE_KEYCHAIN", "off", "WAKELINE_TOKEN", "t");
    String url = "http://127.0.0.1:" + server.getAddress().getPort();
    AppFolders folders = AppFolders.of(environment);
    folders.create();
    String name;
    try (Database database = Database.open(folders.database())) {
      name =
          new SavedConnectionStore(database)
              .findOrCreate(GatewayAddress.parse(url), Products.DEFAULT)
              .name();
    }
    status =
        "{'gateway_running':true,'gateway_state':'running','memory':{'sampled_at':'%s'}}"
            .formatted(now);
    String job =
        "[{'id':'a','enabled':%s,'schedule':{'kind':'interval','minutes':60},'last_run_at':'%s','next_run_at':'%s'}]";
    jobs = job.formatted(false, now.minusSeconds(36_000), now.minusSeconds(32_400));
    assertThat(HealthRun.in(environment, "--json", "--connection", name).result())
        .isEqualTo("0 running");

    jobs = job.formatted(true, now.minusSeconds(36_000), now.plusSeconds(3600));
    assertThat(HealthRun.in(environment, "--json", "--connection", name).result())
        .isEqualTo("0 running");
    assertThat(look().result()).as("without the memory").isEqualTo("1 degraded");
  }

  @Test
  void aServerAloneShowsNoExitAndNoJobThatWillRun() {
    status = "{'gateway_running':false,'gateway_state':null,'memory':{'boot_id':null}}";
    jobs =
        "[{'id':'a','enabled':true,'schedule':{'kind':'interval','minutes':60},'next_run_at':'%s'}]"
            .formatted(Instant.now().minusSeconds(120));

    assertThat(look().out())
        .contains(
            "No gateway service has ever been started", "None runs until the gateway service does")
        .doesNotContain("recorded an exit", "gateway install");
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
  void theAdviceFitsWhatRunsTheGatewayAndNamesItsHome(@TempDir Path user) throws IOException {
    var machine = new StubMachine(user);
    machine.write(
        "srv/profiles/ledger/gateway_state.json",
        "{\"pid\":9999999,\"gateway_state\":\"stopped\"}");
    String home = user.resolve("srv/profiles/ledger").toString();
    assertThat(HealthRun.in(machine.environment(), "--home", home).out())
        .contains("HERMES_HOME='%s/srv' hermes -p 'ledger' gateway run".formatted(user));

    machine.unit(
        "system",
        "hermes-gateway.service",
        "Environment=HERMES_HOME=" + home,
        "ActiveState=inactive");
    assertThat(HealthRun.in(machine.environment(), "--home", home).out())
        .contains("sudo systemctl start 'hermes-gateway.service'");
  }

  @Test
  void aCallWithoutOneTargetIsWrong() {
    assertThat(HealthRun.of("").exit()).isEqualTo(64);
    assertThat(HealthRun.of("", "--home", "a", "--url", "b").exit()).isEqualTo(64);
  }

  private HealthRun look() {
    return HealthRun.of(
        "t", "--json", "--url", "http://127.0.0.1:" + server.getAddress().getPort());
  }

  private static void answer(HttpExchange exchange, int code, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(code, 0);
      exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
    }
  }
}
