package wakeline.cli.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.cli.Commands;
import wakeline.cli.common.Terminal;
import wakeline.connection.saved.SavedKurahi;
import wakeline.demo.DemoGateway;
import wakeline.health.supervisor.StubMachine;
import wakeline.rig.SimulatedKurahi;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It imitates a Linux machine with systemd")
class GuardCommandIT {
  private static final String AT_ONCE = " --interval 5s --restart-after 1 --escalate-after 1";

  private final Map<String, String> environment = new HashMap<>();
  @TempDir private Path root;
  private StubMachine machine;

  /** A command on a thread of its own, which an interrupt stops. */
  private final class Run implements AutoCloseable {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final FutureTask<Integer> exit;
    private final Thread thread;

    Run(String flags) {
      var terminal =
          new Terminal(
              InputStream.nullInputStream(),
              new PrintWriter(out),
              new PrintWriter(err),
              Map.copyOf(environment));
      exit = new FutureTask<>(() -> Commands.run(terminal, ("guard " + flags).split(" ")));
      thread = Thread.ofPlatform().start(exit);
    }

    void awaitOutput(String... words) {
      await()
          .atMost(Duration.ofMinutes(2))
          .untilAsserted(() -> assertThat(out.toString()).as("%s", err).contains(words));
    }

    @Override
    public void close() {
      stop();
    }

    void stop() {
      thread.interrupt();
      await().atMost(Duration.ofMinutes(2)).until(exit::isDone);
    }
  }

  @BeforeEach
  void setUp() throws IOException {
    machine = new StubMachine(root);
    environment.putAll(machine.environment());
    environment.put("WAKELINE_HOME", root.resolve("wakeline").toString());
    environment.put("WAKELINE_KEYCHAIN", "off");
    environment.put("KOLO_HOME", root.resolve("kolo").toString());
  }

  /** Side by side, since each waits a real interval for its first check. */
  @Test
  void guardsAHomeAConnectionAndAUrl() throws Exception {
    try (var kurahi = new SimulatedKurahi(root.resolve("kolo"));
        var demo = DemoGateway.start(root.resolve("demo"))) {
      kurahi.freeze(Duration.ofSeconds(30));
      SavedKurahi.onThisComputer(environment, "here");
      machine.unit("user", "kolo-gateway@a.service", "Environment=KOLO_HOME=" + root + "/kolo");
      environment.put("WAKELINE_TOKEN", demo.token());
      String wrongHome = "--home " + root.resolve("typo") + " --restart --state-dir " + root + "/s";

      try (var blind = new Run(wrongHome + " --json" + AT_ONCE);
          var frozen = new Run("--connection here --restart --lease-stale 20" + AT_ONCE);
          var chatty =
              new Run(
                  "--url " + demo.url() + " --chat Ops --target job=" + root + "/no" + AT_ONCE)) {
        blind.awaitOutput("\"action\":\"escalated\"");
        assertThat(root.resolve("s/state.json")).content().contains("\"finding\" : \"blind\"");
        try (var second = new Run(wrongHome)) {
          assertThat(second.exit.get()).isEqualTo(1);
          assertThat(second.err.toString()).contains("Another guard is already at work");
        }

        frozen.awaitOutput(
            "restart: The guard asked to restart the gateway service. Wakeline asked systemd");
        assertThat(machine.asked()).containsExactly("user try-restart kolo-gateway@a.service");

        chatty.awaitOutput("escalated: A check of “job” has failed.");
        assertThat(chatty.out.toString()).doesNotContain("the gateway");
        await()
            .atMost(Duration.ofMinutes(1))
            .untilAsserted(
                () -> assertThat(chatsOf(demo)).contains("Automatic notice from Wakeline's guard"));

        blind.stop();
        assertThat(blind.exit.get()).isZero();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--restart, Name a gateway",
    "--home h --interval 4, 5 to 86400 s",
    "--home h --interval soon, --interval: That is not a time",
    "--home h --restart-after 2.5, whole number",
    "--home h --port 70000, 1 to 65535",
    "--home h --target 5432, NAME=PORT",
    "--home h --chat Ops, --chat needs"
  })
  void aWrongCallNamesItsCauseAndCreatesNothing(String flags, String cause) throws Exception {
    try (var run = new Run(flags)) {
      assertThat(run.exit.get()).isEqualTo(64);
      assertThat(run.err.toString()).contains(cause);
    }
    assertThat(root.resolve("wakeline")).doesNotExist();
  }

  @Test
  void aKurahiByUrlAloneIsNotPromisedARestart() throws Exception {
    try (var kurahi = new SimulatedKurahi(root.resolve("kolo"));
        var run = new Run("--restart --kind kurahi --url " + kurahi.url())) {
      assertThat(run.exit.get(1, TimeUnit.MINUTES)).isEqualTo(64);
      assertThat(run.err.toString()).contains("--restart needs a way to Kurahi's machine");
    }
  }

  private static String chatsOf(DemoGateway demo) throws Exception {
    var request =
        HttpRequest.newBuilder(demo.url().resolve("/api/sessions"))
            .header("X-Hermes-Session-Token", demo.token())
            .build();
    try (var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
      return client.send(request, BodyHandlers.ofString()).body();
    }
  }
}
