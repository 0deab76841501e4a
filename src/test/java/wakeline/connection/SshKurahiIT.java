package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.gateway.Endpoint;
import wakeline.gateway.LocalEnvironment;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecuritySettings;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.cron.JobNoteStore;
import wakeline.kurahi.KurahiProduct;
import wakeline.link.LinkTiming;
import wakeline.rig.SimulatedKurahi;
import wakeline.rig.Sshd;

/** Through a real sshd, to the simulator as a second identity in that user's home. */
class SshKurahiIT {

  @Test
  void theTokenFileSignsInAndTheLeaseTellsAKill(@TempDir Path home) throws Exception {
    try (var sshd = Sshd.start();
        var gateway = new SimulatedKurahi(sshd.clientConfig().resolveSibling(".kolo-beta"));
        var environment =
            new LocalEnvironment(
                Map.of("WAKELINE_HOME", home.toString(), "WAKELINE_KEYCHAIN", "off"));
        var gatewayClient =
            TestGateways.stored(
                new SavedConnection(
                    "id",
                    "box",
                    List.of(new Endpoint.Ssh(sshd.target(), gateway.url().getPort())),
                    "beta",
                    SecuritySettings.DEFAULT,
                    LinkTiming.DEFAULT,
                    new KurahiProduct()),
                environment)) {
      HealthSource health = gatewayClient.services().health(JobNoteStore.NONE).gateway();
      HealthReport running = health.check();
      assertThat(running.level()).as("%s", running).isEqualTo(HealthLevel.RUNNING);
      assertThat(running.process().pid()).as("told only for the token").isPresent();
      assertThat(gatewayClient.services().editor().read().states().size()).isEqualTo(12);

      gateway.kill();
      assertThat(health.check().level()).isEqualTo(HealthLevel.CRASHED);
      gateway.crash("boom");
      HealthReport crashed = health.check();
      assertThat(crashed.decisive().summary()).isEqualTo("Kurahi ended on an uncaught error.");
      assertThat(crashed.events()).singleElement().asString().contains("boom");
    }
  }
}
