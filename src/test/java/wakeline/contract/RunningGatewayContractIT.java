package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Somebody's own gateway: it is never prompted, and its config is written only on request. */
@EnabledIfSystemProperty(
    named = "gateway.url",
    matches = ".+",
    disabledReason = "Give -Dgateway.url and WAKELINE_TOKEN to check a running gateway")
class RunningGatewayContractIT extends GatewayContract {
  @Override
  GatewayUnderTest open() {
    String url = System.getProperty("gateway.url");
    String token = System.getenv("WAKELINE_TOKEN");
    assertThat(url).as("gateway.url, as in http://127.0.0.1:9119").matches("https?://.+");
    assertThat(token).as("the gateway's session token in WAKELINE_TOKEN").isNotEmpty();
    return Boolean.getBoolean("gateway.writeConfig")
        ? new GatewayUnderTest(URI.create(url), token, GatewayUnderTest.Permit.WRITE_CONFIG)
        : new GatewayUnderTest(URI.create(url), token);
  }
}
