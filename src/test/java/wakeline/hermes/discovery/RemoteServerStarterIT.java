package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.host.LocalHost;
import wakeline.net.ConnectFailureException;
import wakeline.net.Remedy;
import wakeline.rig.HermesUser;

/** Starts the real Hermes through a shell, as over SSH, for a user with namespaces of their own. */
class RemoteServerStarterIT {
  @Test
  void aServerIsStartedOnceAndThenFound(@TempDir Path home) throws Exception {
    assumeTrue(HermesUser.hasNamespaces(), "The script looks through the user's processes.");
    new HermesUser(home).run(Inside.class);
  }

  static final class Inside {
    public static void main(String[] args) throws Exception {
      var host = new LocalHost(System.getenv());
      assertThatThrownBy(() -> RemoteInstall.find(host, "", 9119).standalone())
          .isInstanceOfSatisfying(
              ConnectFailureException.class,
              e -> assertThat(e.failure().remedy()).isEqualTo(Remedy.START_SERVER));

      RemoteServerStarter.start(host, "", 9119);
      Backend first = RemoteInstall.find(host, "", 9119).standalone();
      RemoteServerStarter.start(host, "", 9119);

      assertThat(((DashboardServer) RemoteInstall.find(host, "", 9119).standalone()).token())
          .isEqualTo(((DashboardServer) first).token());
      assertThatThrownBy(() -> RemoteServerStarter.start(host, "", 9200))
          .hasMessageContaining("no second one was started");
      assertThat(host.listens(9200)).isFalse();
      System.exit(0);
    }
  }
}
