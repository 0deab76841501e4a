package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.eventually;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import wakeline.host.SshHost;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.rig.Sshd;

/** Through a real sshd, whose user has the scripted {@code hermes} in their home. */
class SshDiscoveryIT {

  @Test
  void aGatewayIsReachedAgainAfterASilentCut() throws IOException {
    try (var sshd = Sshd.start();
        var install = new FakeInstall(sshd.clientConfig().getParent());
        var hermes = BackendLocator.remote(new SshHost(sshd.target()), "", install.usual.port())) {
      install.gateway("a", "ready");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      sshd.relay().cut();
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("gateway a");
      assertThat(install.lines("channels")).hasSize(2);
      eventually().until(() -> sshd.clients().size() == 1);
      // The far end of the cut channel learns of it only now, and the stage waits for its exit.
      sshd.relay().reset();
    }
  }

  @Test
  void itSaysWhatToRunAndThenFindsTheDashboard() throws IOException {
    try (var sshd = Sshd.start();
        var install = new FakeInstall(sshd.clientConfig().getParent());
        var hermes = BackendLocator.remote(new SshHost(sshd.target()), "", install.usual.port())) {
      install.usual.frozen = true;
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .hasMessageEndingWith("run: hermes dashboard --no-open");
      install.usual.frozen = false;
      install.usual.becomeDashboard(install.home.resolve(".hermes"), "token");
      assertThat(whoAnswers(hermes.endpoint())).isEqualTo("dashboard");
      assertThat(install.lines("servers")).isEmpty();

      install.usual.stop();
      assertThatThrownBy(() -> whoAnswers(hermes.endpoint()))
          .isInstanceOfSatisfying(
              ConnectFailureException.class,
              e -> assertThat(e.failure().remedy()).isEqualTo(Remedy.START_SERVER))
          .hasMessageStartingWith("No chat server runs");
      eventually().until(() -> sshd.clients().isEmpty());
    }
  }
}
