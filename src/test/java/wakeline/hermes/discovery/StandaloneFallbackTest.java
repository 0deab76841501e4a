package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import wakeline.host.LocalHost;

class StandaloneFallbackTest extends FakeInstallFixture {

  @Test
  void thisComputerStartsAServerOfItsOwnAndKeepsIt() throws IOException {
    install.gateway("a", "ready");
    try (var hermes = install.local("")) {
      var fallback = (StandaloneFallback) hermes.endpoint().route();
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");

      assertThat(fallback.useStandalone("session.list")).isTrue();
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("own server");
      assertThat(fallback.useStandalone("session.resume")).isFalse();
      assertThat(fallback.refusedCall()).contains("session.list");
      assertThat(install.lines("servers")).hasSize(1);
    }
  }

  @Test
  void overSshTheGatewayIsKeptUnlessADashboardRuns() throws IOException {
    install.gateway("a", "ready");
    try (var remote =
        BackendLocator.remote(new LocalHost(install.environment), "", install.usual.port())) {
      whoAnswers(remote.endpoint());
      assertThat(remote.useStandalone("session.list")).isFalse();
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("gateway a");

      install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
      assertThat(remote.useStandalone("session.list")).isTrue();
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("dashboard");

      install.usual.frozen = true;
      assertThat(whoAnswers(remote.endpoint())).isEqualTo("gateway a");
      assertThat(remote.refusedCall()).isEmpty();
    }
  }
}
