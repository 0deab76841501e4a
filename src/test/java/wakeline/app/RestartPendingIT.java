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
            .see("not in force yet", "“Probe timeout” and “Strikes”", "“Idle time allowed”")
            .seeNo("until you restart");
      }
      try (var app = new AppRobot(home)) {
        app.click("Connections").fill("#token", gateway.token()).click("Save and connect");
        app.see("Connected").click("Watchdog").see("not in force yet", "“Strikes”");
        app.seeNo("cannot see").click("Restart gateway service");
        app.see("has restarted since you changed “Probe timeout”", "you changed “Idle time");
        app.seeNo("the new process is healthy").click("Default").click("Save");
        app.see("not in force yet", "“Probe timeout” and “Strikes”").seeNo("has restarted");
      }
    }
  }
}
