package wakeline.app;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;

class RestartPendingIT {

  @Test
  void outlastsTheAppAndEndsWithANewProcess(@TempDir Path home, @TempDir Path gatewayHome)
      throws Exception {
    try (DemoGateway gateway = DemoGateway.start(gatewayHome)) {
      try (var app = new AppRobot(home)) {
        app.connect(gateway.url(), gateway.token()).click("Watchdog").see("through the gateway");
        app.click("Busy machine").see("220 to 250 s").click("Closing the lid");
        app.fill("#dashboard-ws_orphan_activity_stale_s", "0")
            .see("No. Hermes stops a running task");
        app.click("Save")
            .see("Restart pending: Probe timeout, Strikes", "Restart pending: Idle time allowed");
      }
      try (var app = new AppRobot(home)) {
        app.click("Connections").fill("#token", gateway.token()).click("Save and connect");
        app.see("Connected").click("Watchdog").see("Restart pending: Probe timeout, Strikes");
        app.seeNo("cannot see").click("Restart gateway");
        app.see("Restarted since saving: Probe timeout", "Restarted since saving: Idle time");
        app.see("The gateway has restarted").click("Default").click("Save");
        app.see("Restart pending: Probe timeout, Strikes").seeNo("The gateway has restarted");
      }
    }
  }
}
