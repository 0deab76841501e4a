package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.SimulatedKurahi;

/** The whole window against the simulator. */
class KurahiWindowIT {
  private static final String KEY = "#plugins-entries-health-watchdog-config-";

  @Test
  void aKurahiIsConnectedToSetUpAndWatchedWithNoChatInSight(@TempDir Path home) throws Exception {
    try (var gateway = new SimulatedKurahi(home.resolve(".kolo"));
        var app = new AppRobot(home)) {
      Files.writeString(
          gateway.configFile(), "{\"gateway\": {\"port\": %d}}".formatted(gateway.url().getPort()));
      app.fill("#address", gateway.url().toString())
          .click("Connect")
          .see("Owner token")
          .seeNo("Password");
      app.fill("#token", gateway.token())
          .click("Connect")
          .see("(Kurahi)", "Connected")
          .seeNo("\nChat\n");

      app.click("Connections")
          .click("Test connection")
          .see("Kurahi 2.4.0 answers", "accepts the sign-in");

      app.click("Watchdog").see("a restart after 2 min to 3 min");
      app.fill(KEY + "intervalMs", "20s")
          .see("a restart after 40 s to 1 min")
          .see("Saving restarts Kurahi");
      app.click("Targets")
          .click("Add a target")
          .fill(".column-0", "gateway")
          .see("shares the gateway's own count");
      app.fill(".column-0", "db").fill(".column-2", "5432").click("Save and restart").see("Saved.");
      assertThat(gateway.entry())
          .hasToString(
              "{\"config\":{\"intervalMs\":20000,\"targets\":[{\"id\":\"db\",\"port\":5432}]}}");
      assertThat(gateway.boots()).isEqualTo(2);
      assertThat(gateway.calls("config.patch")).hasSize(1);

      app.click("Health").see("Kurahi is running", "200 MiB");
      gateway.stop();
      app.see("Kurahi announced that it was stopping");
    }
  }
}
