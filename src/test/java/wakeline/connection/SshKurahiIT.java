package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.connection.endpoint.ConnectionEndpoints;
import wakeline.connection.endpoint.LocalEnvironment;
import wakeline.connection.saved.Product;
import wakeline.connection.saved.SavedConnection;
import wakeline.connection.saved.SecuritySettings;
import wakeline.gateway.Endpoint;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.kurahi.health.KurahiHealth;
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
        var endpoints =
            ConnectionEndpoints.stored(
                new SavedConnection(
                    "id",
                    "box",
                    List.of(new Endpoint.Ssh(sshd.target(), gateway.url().getPort())),
                    "beta",
                    SecuritySettings.DEFAULT,
                    LinkTiming.DEFAULT,
                    Product.KURAHI),
                environment)) {
      HealthSource health =
          new KurahiHealth(
              endpoints::kurahi,
              endpoints.homeFinder(),
              Optional::empty,
              KurahiHealth.LEASE_STALE_AFTER);
      HealthReport running = health.check();
      assertThat(running.level()).as("%s", running).isEqualTo(HealthLevel.RUNNING);
      assertThat(running.process().pid()).as("told only for the token").isPresent();
      assertThat(
              SettingsEditors.lend(
                  endpoints, environment.folders(), editor -> editor.read().states().size()))
          .isEqualTo(12);

      gateway.kill();
      assertThat(health.check().level()).isEqualTo(HealthLevel.CRASHED);
      gateway.crash("boom");
      HealthReport crashed = health.check();
      assertThat(crashed.decisive().summary()).isEqualTo("Kurahi ended on an uncaught error.");
      assertThat(crashed.events()).singleElement().asString().contains("boom");
    }
  }
}
