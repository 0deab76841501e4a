package wakeline.hermes.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.attach.Stage.patiently;
import static wakeline.hermes.attach.Stage.whoAnswers;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import wakeline.rig.Sshd;

/** Through a real sshd, whose user has the scripted {@code hermes} in their home. */
class SshHermesIT {

  @Test
  void aGatewayIsReachedAgainAfterASilentCut() throws IOException {
    try (var sshd = Sshd.start();
        var stage = new Stage(sshd.clientConfig().getParent());
        var hermes = new SshHermes(sshd.target(), "", stage.usual.port())) {
      stage.gateway("a", "ready");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      sshd.relay().cut();
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("gateway a");
      assertThat(stage.lines("channels")).hasSize(2);
      patiently().until(() -> sshd.clients().size() == 1);
      // The far end of the cut channel learns of it only now, and the stage waits for its exit.
      sshd.relay().reset();
    }
  }

  @Test
  void itSaysWhatToRunAndThenFindsTheDashboard() throws IOException {
    try (var sshd = Sshd.start();
        var stage = new Stage(sshd.clientConfig().getParent());
        var hermes = new SshHermes(sshd.target(), "", stage.usual.port())) {
      stage.usual.frozen = true;
      assertThatThrownBy(() -> whoAnswers(hermes.entrance()))
          .hasMessageEndingWith("run: hermes dashboard --no-open");
      stage.usual.frozen = false;
      stage.usual.becomeDashboard(stage.home.resolve(".hermes"), "token");
      assertThat(whoAnswers(hermes.entrance())).isEqualTo("dashboard");
      assertThat(stage.lines("servers")).isEmpty();
      patiently().until(() -> sshd.clients().isEmpty());
    }
  }
}
