package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.rig.WireClient;

class DemoContractIT extends GatewayContract {
  private static DemoGateway demo;

  @BeforeAll
  static void startDemo(@TempDir Path home) throws IOException {
    demo = DemoGateway.start(home);
  }

  @AfterAll
  static void stopDemo() {
    demo.close();
  }

  @Override
  GatewayUnderTest open() {
    return new GatewayUnderTest(demo.url(), demo.token(), GatewayUnderTest.Permit.values());
  }

  /** The contracts skip what a gateway does not announce, so losing a feature would go unseen. */
  @Test
  void announcesEveryFeatureOfTheStandaloneDialect() {
    WireClient client = gateway().dial(demo.token());
    assertThat(GatewayUnderTest.ready(client).path("heartbeat").asBoolean()).isTrue();
    assertThat(GatewayUnderTest.ready(client).fieldNames())
        .toIterable()
        .contains("replay_epoch")
        .doesNotContain("session_authority");
    assertThat(GatewayUnderTest.takesServerRequests(client)).isTrue();
    assertThat(gateway().get("/api/config/defaults").body().path("gateway").has("loop_watchdog"))
        .isTrue();
  }
}
