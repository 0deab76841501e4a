package wakeline.hermes.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.health.HealthLevel;
import wakeline.hermes.health.evidence.HomeFile;
import wakeline.host.GatewayHome;
import wakeline.host.LocalHost;
import wakeline.loop.Clock;

/** Each look finds the next of some homes, as if the gateway had written in between. */
class SecondCheckTest {
  private final Queue<HomeFixture> moments = new ArrayDeque<>();
  @TempDir Path folder;

  @Test
  void anOrderlyExitSeenHalfwayIsNoCrash() {
    var health = checking(gone(), gone().exited(0, "graceful_shutdown", 1));

    assertThat(health.check().level()).isEqualTo(HealthLevel.STOPPED);
  }

  @Test
  void aCrashIsCheckedTwiceOnlyWhileItIsNew() {
    var health = checking(gone(), gone(), gone());

    assertThat(health.check().level()).isEqualTo(HealthLevel.CRASHED);
    assertThat(moments).hasSize(1);
    assertThat(health.check().level()).isEqualTo(HealthLevel.CRASHED);
  }

  @Test
  void aConflictThatPassesIsNotReported() {
    String ofNoProcess = "{'pid':99999999,'updated_at':'" + Instant.now() + "'}";
    var health = checking(alive().put(HomeFile.HEARTBEAT, ofNoProcess), alive());

    assertThat(health.check().conflicts()).isEmpty();
    assertThat(moments).isEmpty();
  }

  /** Whoever has this number now was born after these records. */
  private static HomeFixture gone() {
    return new HomeFixture(Instant.parse("2020-01-01T00:00:00Z"), ProcessHandle.current().pid())
        .recent();
  }

  /** With no start on record, since a gateway that has just started owes no heartbeat. */
  private static HomeFixture alive() {
    return new HomeFixture(Instant.now().plusSeconds(600), ProcessHandle.current().pid())
        .recent()
        .put(HomeFile.EXITS, "");
  }

  private HermesHealth checking(HomeFixture... homes) {
    moments.addAll(List.of(homes));
    var gatewayHome =
        new GatewayHome(new LocalHost(Map.of("HOME", folder.toString())), folder.toString());
    GatewayHome.Finder next =
        () -> {
          moments.remove().writeTo(folder);
          return gatewayHome;
        };
    return new HermesHealth(Optional.of(next), Optional.empty(), Clock.system());
  }
}
