package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import wakeline.hermes.StandaloneFallback;
import wakeline.host.LocalHost;

class StandaloneFallbackTest extends OnStage {

  @Test
  void thisComputerStartsAServerOfItsOwnAndKeepsIt() throws IOException {
    stage.gateway("a", "ready");
    try (var hermes = stage.local("")) {
      var fallback = (StandaloneFallback) hermes.entrance().route();
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");

      assertThat(fallback.useStandalone("session.list")).isTrue();
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("own server");
      assertThat(fallback.useStandalone("session.resume")).isFalse();
      assertThat(fallback.refusedCall()).contains("session.list");
      assertThat(stage.lines("servers")).hasSize(1);
    }
  }

  @Test
  void overSshTheGatewayIsKeptUnlessADashboardRuns() throws IOException {
    stage.gateway("a", "ready");
    var search = new RemoteSearch(new LocalHost(stage.environment), "", stage.usual.port());
    try (var remote = new Attachment(search)) {
      whoAnswers(remote.entrance());
      assertThat(remote.useStandalone("session.list")).isFalse();
      assertThat(whoAnswers(remote.entrance())).isEqualTo("gateway a");

      stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
      assertThat(remote.useStandalone("session.list")).isTrue();
      assertThat(whoAnswers(remote.entrance())).isEqualTo("dashboard");

      stage.usual.frozen = true;
      assertThat(whoAnswers(remote.entrance())).isEqualTo("gateway a");
      assertThat(remote.refusedCall()).isEmpty();
    }
  }
}
