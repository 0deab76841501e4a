package wakeline.kurahi.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Component;
import wakeline.health.HealthEvent;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.kurahi.KurahiLogs;
import wakeline.kurahi.client.KurahiClient;
import wakeline.kurahi.client.KurahiEndpoint;
import wakeline.kurahi.client.LinkedKurahi;
import wakeline.kurahi.client.OwnerToken;
import wakeline.kurahi.client.ShutdownListener;
import wakeline.link.LinkStatus.State;
import wakeline.rig.SimulatedKurahi;
import wakeline.rig.SimulatedKurahi.Fault;

/** Evidence as it comes from real sockets and files. */
class KurahiHealthTest {
  @TempDir Path home;
  private SimulatedKurahi gateway;
  private LinkedKurahi client;
  private ShutdownListener shutdowns;

  @BeforeEach
  void start() throws IOException {
    gateway = new SimulatedKurahi(home);
    client = new LinkedKurahi(gateway.url(), gateway::token);
    shutdowns = new ShutdownListener(client.loop);
    client.loop.execute(() -> client.link.addListener(shutdowns));
    client.await(State.CONNECTED);
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
    gateway.close();
  }

  private HealthReport check(KurahiEndpoint endpoint, Optional<GatewayHome.Finder> files) {
    return new KurahiHealth(
            () -> List.of(endpoint), files, shutdowns, KurahiHealth.LEASE_STALE_AFTER)
        .check();
  }

  private HealthReport byUrl() {
    return check(client.endpoint, Optional.empty());
  }

  /** The empty PATH keeps this machine's own service manager out of it. */
  private HealthReport withFiles(Path folder) {
    var here = new LocalHost(Map.of("PATH", home.toString()));
    return check(client.endpoint, Optional.of(() -> new GatewayHome(here, folder.toString())));
  }

  @Test
  void aRunningGatewayHasItsMemoryItsPidAndANewBootAfterEachRestart() throws IOException {
    HealthReport first = withFiles(home);
    assertThat(first.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(first.conflicts()).isEmpty();
    assertThat(first.status(Component.MEMORY).summary()).contains("200 MiB");
    assertThat(first.process().pid()).hasValue(ProcessHandle.current().pid());
    assertThat(first.events()).extracting(HealthEvent::kind).containsExactly(HealthEvent.Kind.BOOT);

    gateway.stop();
    gateway.start();
    assertThat(byUrl().process().bootId()).isPresent().isNotEqualTo(first.process().bootId());
  }

  @Test
  void withAWrongTokenThePublicPartIsAllThereIs() {
    HealthReport report =
        check(
            new KurahiEndpoint(client.endpoint.route(), new OwnerToken(() -> "no")),
            Optional.empty());
    assertThat(report.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(report.status(Component.MEMORY).absent()).isTrue();
    assertThat(report.process().bootId()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"CREDENTIALS_EXPIRED, model credentials are expired", "LEASE_LOST, lost its lease"})
  void anUnhealthyGatewayIsDegradedAndNotDead(Fault fault, String words) {
    gateway.injectFault(fault);
    HealthReport report = byUrl();
    assertThat(report.level()).isEqualTo(HealthLevel.DEGRADED);
    assertThat(report.decisive().summary()).contains(words);
  }

  @Test
  void byUrlOnlyTheShutdownEventTellsAStopFromAKill() throws Exception {
    gateway.stop();
    client.await(State.RECONNECTING);
    assertThat(byUrl().level()).isEqualTo(HealthLevel.STOPPED);
    assertThat(byUrl().process().stoppedOnPurpose()).isTrue();

    gateway.start();
    client.await(State.CONNECTED);
    gateway.kill();
    assertThat(byUrl().level()).isEqualTo(HealthLevel.UNKNOWN);
    assertThat(withFiles(home).level()).isEqualTo(HealthLevel.CRASHED);
  }

  @Test
  void anUncaughtErrorIsACrashThoughTheLeaseIsGoneAndIsRememberedAfterARelaunch()
      throws IOException {
    gateway.crash("x is not a function");
    assertThat(withFiles(home).level()).isEqualTo(HealthLevel.CRASHED);

    gateway.start();
    HealthReport report = withFiles(home);
    assertThat(report.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(report.events())
        .anyMatch(
            it -> it.kind() == HealthEvent.Kind.CRASH && it.text().contains("x is not a function"));
  }

  @Test
  void aWrongHomeAndAnUnreadableLeaseAreNeitherGreenNorDead() throws IOException {
    assertThat(withFiles(home.resolve("other")).decisive().summary())
        .contains("No Kurahi has run in");
    for (String damaged : List.of("", "{\"pid\":", "[]")) {
      Files.writeString(gateway.lease(), damaged);
      assertThat(withFiles(home).level()).isEqualTo(HealthLevel.UNKNOWN);
    }
    gateway.stop();
    assertThat(withFiles(home.resolve("other")).level())
        .as("it said so itself")
        .isEqualTo(HealthLevel.STOPPED);
  }

  @Test
  void theLogIsPutIntoWordsAndSearched() throws IOException {
    var logs = new KurahiLogs(new KurahiClient(client.loop, client.link));
    assertThat(logs.tail("gateway", "")).hasSize(2);
    assertThat(logs.tail("gateway", "LISTENING"))
        .singleElement()
        .asString()
        .endsWith("Z INFO listening on " + gateway.url());
    assertThat(logs.tail("health-watchdog", ""))
        .singleElement()
        .asString()
        .contains("watching lease");

    gateway.stop();
    client.await(State.RECONNECTING);
    assertThatThrownBy(() -> logs.tail("gateway", "")).isInstanceOf(IOException.class);
  }
}
