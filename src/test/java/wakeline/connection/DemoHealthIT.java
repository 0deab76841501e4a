package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.chat.port.ChatListener;
import wakeline.chat.sqlite.ProcessKind;
import wakeline.connection.saved.Products;
import wakeline.demo.DemoGateway;
import wakeline.demo.DemoStatus;
import wakeline.desktop.AppFolders;
import wakeline.health.Component;
import wakeline.health.HealthEvent;
import wakeline.health.HealthEvent.Kind;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.WatchdogKind;
import wakeline.hermes.health.HermesHealth;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;
import wakeline.loop.FakeLoop;
import wakeline.net.GatewayAddress;

/** The demo's faults, as a connection by URL sees them and keeps them. */
class DemoHealthIT {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);

  private AppFolders folders;
  private DemoGateway demo;
  private CoreServices core;
  private Connection connection;

  @BeforeEach
  void start(@TempDir Path root) throws IOException {
    folders = new AppFolders(root.resolve("data"), root.resolve("logs"));
    demo = DemoGateway.start(root.resolve("demo"));
    launch();
    until(HealthLevel.RUNNING);
  }

  @AfterEach
  void stop() {
    quit();
    demo.close();
  }

  @Test
  void aStopIsAStopThoughTheServerWentWithItAndACrashIsACrash() throws IOException {
    demo.stop();
    assertThat(until(HealthLevel.STOPPED).process().stoppedOnPurpose()).isTrue();

    demo.restart();
    until(HealthLevel.RUNNING);
    demo.crash();
    await().atMost(TIMEOUT).until(this::history, kinds -> kinds.size() == 5);
    assertThat(history()).containsExactly(Kind.BOOT, Kind.CRASH, Kind.BOOT, Kind.STOP, Kind.BOOT);

    connection.health().markShouldRun(true);
    quit();
    Files.delete(demo.home().resolve("logs/gateway-exit-diag.log"));
    launch();
    await().atMost(TIMEOUT).until(() -> connection.health().shouldRun().get());
    assertThat(history()).containsSubsequence(Kind.CRASH, Kind.STOP);
  }

  @Test
  void aFrozenLoopIsInDoubtUntilItsHeartbeatIsStale() {
    var gatewayHome = new GatewayHome(new LocalHost(Map.of()), demo.home().toString());
    var later = new FakeLoop();
    later.jumpWall(Duration.between(later.wall(), Instant.now().plusSeconds(91)));
    demo.freeze();
    untilDemo(status -> status.state() == DemoStatus.State.FROZEN);

    var afterNinetySeconds =
        CompletableFuture.supplyAsync(HermesHealth.of(gatewayHome, later)::check);
    assertThat(until(HealthLevel.UNKNOWN).conflicts()).hasSize(1);
    assertThat(afterNinetySeconds.join().level()).isEqualTo(HealthLevel.WEDGED);
  }

  @Test
  void aWatchdogKillIsFoundThroughRestAloneAfterTheRelaunch() throws IOException {
    Files.writeString(
        demo.home().resolve("config.yaml"),
        "gateway: {loop_watchdog_probe_interval_s: 1, loop_watchdog_probe_timeout_s: 1, loop_watchdog_max_strikes: 1}");
    demo.restart();
    untilDemo(status -> status.boots() == 2);
    Files.delete(demo.home().resolve("config.yaml"));
    demo.freeze();
    untilDemo(status -> status.boots() == 3);

    var rest = new HermesRest(address(), new SessionToken(demo.token()));
    var server = new HermesHealth.Server(rest, () -> true, Optional.empty());
    var byRest = new HermesHealth(Optional.empty(), Optional.of(server), Clock.system());
    HealthReport report = byRest.check();

    assertThat(report.status(Component.GATEWAY_LOOP).level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(report.events()).filteredOn(it -> it.watchdog().isPresent()).hasSize(1);
    assertThat(report.lastKill().orElseThrow().watchdog()).contains(WatchdogKind.LOOP);
    assertThat(report.lastKill().orElseThrow().details()).contains("GatewayLoop");
    assertThat(byRest.tail("errors", "LIVENESS")).singleElement().asString().endsWith("probes");
  }

  private void launch() throws IOException {
    core = CoreServices.open(folders, ProcessKind.WINDOW);
    var endpoints =
        TestGateways.withToken(
            core,
            core.savedConnections().findOrCreate(address(), Products.DEFAULT),
            new SessionToken(demo.token()));
    connection = new Connection(core, endpoints, ChatListener.NONE);
    connection.start(() -> {});
  }

  private void quit() {
    connection.close();
    core.close();
  }

  private GatewayAddress address() {
    return GatewayAddress.parse(demo.url().toString());
  }

  /** Without the spells, which depend on when a look happens to fall. */
  private List<Kind> history() {
    connection.health().refresh();
    return connection.health().history().get().stream()
        .filter(event -> event.until().isEmpty())
        .map(HealthEvent::kind)
        .toList();
  }

  private HealthReport until(HealthLevel level) {
    return await()
        .atMost(TIMEOUT)
        .until(
            () -> {
              connection.health().refresh();
              return connection.health().report().get().map(look -> look.report());
            },
            report ->
                report.filter(it -> it.status(Component.GATEWAY_LOOP).level() == level).isPresent())
        .orElseThrow();
  }

  private void untilDemo(Predicate<DemoStatus> reached) {
    await().atMost(TIMEOUT).until(demo.status()::get, reached);
  }
}
