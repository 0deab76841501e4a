package wakeline.kurahi;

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
import wakeline.health.HealthEvent;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Verdict;
import wakeline.host.LocalHost;
import wakeline.host.Site;
import wakeline.link.LinkStatus.State;
import wakeline.rig.SimulatedKurahi;
import wakeline.rig.SimulatedKurahi.Fault;

/** Evidence as it comes from real sockets and files. */
class KurahiHealthTest {
  @TempDir Path home;
  private SimulatedKurahi gateway;
  private LinkedKurahi client;
  private Farewells farewells;

  @BeforeEach
  void start() throws IOException {
    gateway = new SimulatedKurahi(home);
    client = new LinkedKurahi(gateway.url(), gateway::token);
    farewells = new Farewells(client.loop);
    client.loop.execute(() -> client.link.listen(farewells));
    client.await(State.CONNECTED);
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
    gateway.close();
  }

  private Report look(KurahiEntrance way, Optional<Site.Finder> files) {
    return new KurahiHealth(() -> List.of(way), files, farewells, KurahiHealth.LEASE_STALE_AFTER)
        .look();
  }

  private Report fromAfar() {
    return look(client.entrance, Optional.empty());
  }

  /** The empty PATH keeps this machine's own service manager out of it. */
  private Report withFiles(Path folder) {
    var here = new LocalHost(Map.of("PATH", home.toString()));
    return look(client.entrance, Optional.of(() -> new Site(here, folder.toString())));
  }

  @Test
  void aRunningGatewayHasItsMemoryItsPidAndANewBootAfterEachRestart() throws IOException {
    Report first = withFiles(home);
    assertThat(first.verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(first.conflicts()).isEmpty();
    assertThat(first.row(Part.MEMORY).summary()).contains("200 MiB");
    assertThat(first.life().pid()).hasValue(ProcessHandle.current().pid());
    assertThat(first.traces()).extracting(HealthEvent::kind).containsExactly(HealthEvent.Kind.BOOT);

    gateway.stop();
    gateway.start();
    assertThat(fromAfar().life().bootId()).isPresent().isNotEqualTo(first.life().bootId());
  }

  @Test
  void withAWrongTokenThePublicPartIsAllThereIs() {
    Report report =
        look(
            new KurahiEntrance(client.entrance.route(), new OwnerToken(() -> "no")),
            Optional.empty());
    assertThat(report.verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(report.row(Part.MEMORY).absent()).isTrue();
    assertThat(report.life().bootId()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"CREDENTIALS_EXPIRED, model credentials are expired", "LEASE_LOST, lost its lease"})
  void anAilingGatewayIsDegradedAndNotDead(Fault fault, String words) {
    gateway.suffer(fault);
    Report report = fromAfar();
    assertThat(report.verdict()).isEqualTo(Verdict.DEGRADED);
    assertThat(report.decisive().summary()).contains(words);
  }

  @Test
  void fromAfarOnlyTheShutdownEventTellsAStopFromAKill() throws Exception {
    gateway.stop();
    client.await(State.RECONNECTING);
    assertThat(fromAfar().verdict()).isEqualTo(Verdict.STOPPED);
    assertThat(fromAfar().life().stoppedOnPurpose()).isTrue();

    gateway.start();
    client.await(State.CONNECTED);
    gateway.kill();
    assertThat(fromAfar().verdict()).isEqualTo(Verdict.UNKNOWN);
    assertThat(withFiles(home).verdict()).isEqualTo(Verdict.CRASHED);
  }

  @Test
  void anUncaughtErrorIsACrashThoughTheLeaseIsGoneAndIsRememberedAfterARelaunch()
      throws IOException {
    gateway.crash("x is not a function");
    assertThat(withFiles(home).verdict()).isEqualTo(Verdict.CRASHED);

    gateway.start();
    Report report = withFiles(home);
    assertThat(report.verdict()).isEqualTo(Verdict.RUNNING);
    assertThat(report.traces())
        .anyMatch(
            it -> it.kind() == HealthEvent.Kind.CRASH && it.text().contains("x is not a function"));
  }

  @Test
  void aWrongHomeAndAnUnreadableLeaseAreNeitherGreenNorDead() throws IOException {
    assertThat(withFiles(home.resolve("other")).decisive().summary())
        .contains("No Kurahi has run in");
    for (String damaged : List.of("", "{\"pid\":", "[]")) {
      Files.writeString(gateway.lease(), damaged);
      assertThat(withFiles(home).verdict()).isEqualTo(Verdict.UNKNOWN);
    }
    gateway.stop();
    assertThat(withFiles(home.resolve("other")).verdict())
        .as("it said so itself")
        .isEqualTo(Verdict.STOPPED);
  }

  @Test
  void theLogIsPutIntoWordsAndSearched() throws IOException {
    var logs = new KurahiLogs(new KurahiCalls(client.loop, client.link));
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
