package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.rig.WireClient;
import wakeline.simulation.gateway.SimulatedServer;

@ParameterizedClass
@ValueSource(strings = {"OLD", "STANDALONE", "CANONICAL"})
class SimulatorContractIT extends GatewayContract {
  private static SimulatedServer server;

  @Parameter String dialect;

  @BeforeParameterizedClassInvocation
  static void startServer(String dialect) {
    server = new SimulatedServer(dialect);
  }

  @AfterParameterizedClassInvocation
  static void stopServer() {
    server.close();
  }

  @Override
  GatewayUnderTest open() {
    return GatewayUnderTest.withoutHttp(server.url());
  }

  /** The contracts skip what a gateway does not announce, so losing a feature would go unseen. */
  @Test
  void announcesItsDialect() {
    WireClient client = gateway().dial("");
    JsonNode ready = GatewayUnderTest.ready(client);
    assertThat(ready.has("session_authority")).isEqualTo(dialect.equals("CANONICAL"));
    assertThat(ready.has("replay_epoch")).isEqualTo(!dialect.equals("OLD"));
    assertThat(GatewayUnderTest.takesServerRequests(client)).isEqualTo(!dialect.equals("OLD"));
  }
}
