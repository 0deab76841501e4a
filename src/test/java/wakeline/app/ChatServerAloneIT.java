package wakeline.app;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.RealHermes;

/** The Health pane against a real {@code hermes serve} that has never had a gateway service. */
class ChatServerAloneIT {
  @Test
  void nothingNeedsDoingUntilThereIsAJob(@TempDir Path home) throws Exception {
    try (var hermes = RealHermes.launch();
        var app = new AppRobot(home)) {
      app.connect(hermes.url(), hermes.token()).click("Health");

      app.see("Chat works. No gateway service is set up.", "Not set up", "Only for bots and jobs");
      app.seeNo("Stopped").seeNo("Restart gateway service");

      app.click("#tab-jobs").click("New job").fill("#job-prompt", "Water the plants.");
      app.click("Create job").see("The job is created.");
      app.click("Health").see("You have 1 scheduled job that will not run.");
    }
  }
}
