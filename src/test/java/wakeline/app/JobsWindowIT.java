package wakeline.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.SessionToken;
import wakeline.net.GatewayAddress;
import wakeline.rig.FaultRelay;

/** The Jobs pane in the whole window, on the demo gateway behind a relay. */
class JobsWindowIT {
  @TempDir private Path folder;
  private DemoGateway gateway;
  private FaultRelay relay;
  private AppRobot app;

  @BeforeEach
  void openJobs() throws Exception {
    gateway = DemoGateway.start(folder.resolve("gateway"));
    relay = FaultRelay.start(gateway.url());
    app = new AppRobot(folder.resolve("app")).click("All settings");
    app.fill("#address", relay.url().toString())
        .fill("#token", gateway.token())
        .click("Save and connect")
        .see("Connected");
    app.click("#tab-jobs").see("Morning briefing", "Sum up my day.", "Every day at 8:00 (UTC)");
  }

  @AfterEach
  void stop() {
    app.close();
    relay.close();
    gateway.close();
  }

  @Test
  void aJobIsCreatedRunEditedPausedAndDeleted() {
    app.click("New job")
        .fill("#job-name", "Backup")
        .click("Create job")
        .see("Write what Hermes should do.");
    app.fill("#job-prompt", "Check the backup.")
        .fill("#job-schedule", "25:00")
        .see("24-hour clock");
    app.fill("#job-schedule", "6:15")
        .click("Sat")
        .click("Sun")
        .see("Next runs, your time", "06:15");
    app.click("Create job")
        .see("Backup", "Check the backup.", "Weekdays at 6:15", "The job is created.");

    app.click("Run now: Backup").see("The job has run.");
    app.click("Edit Backup")
        .see("Edit job")
        .click("At an interval")
        .fill("#job-schedule", "3 hours");
    app.click("Save job").see("Backup", "Every 3 h", "The job is saved.");
    app.click("Pause Backup")
        .see("The job is paused.")
        .click("Resume Backup")
        .see("The job is resumed.");

    app.click("Delete Backup")
        .click("Delete job")
        .see("The job is deleted.")
        .seeNo("Check the backup.");
  }

  @Test
  void aDoubtEndsOnceTheListShowsTheChange() {
    var direct =
        new HermesRest(
            GatewayAddress.parse(gateway.url().toString()), new SessionToken(gateway.token()));
    relay.setListener(
        chunk -> {
          if (chunk.toServer()
              && ISO_8859_1.decode(chunk.bytes().duplicate()).toString().contains("/pause")) {
            relay.cutToClient();
          }
        });
    app.click("Pause Morning briefing");
    AppRobot.eventually(
        () ->
            assertThat(direct.get("/api/cron/jobs").valueStream())
                .filteredOn(job -> job.path("name").asText().equals("Morning briefing"))
                .noneMatch(job -> job.path("enabled").asBoolean()));
    relay.refuse(true);
    relay.reset();
    app.see("Whether the job was paused is unknown.");

    relay.refuse(false);
    app.awaitButton("Resume Morning briefing").seeNo("is unknown");
  }

  @Test
  void aJobThatCannotBeSavedKeepsItsText() {
    app.click("New job").fill("#job-prompt", "Water the plants.");
    relay.refuse(true);
    relay.reset();
    app.seeNo("Connected").click("Create job").see("not connected, so nothing was sent");

    relay.refuse(false);
    app.see("Connected").click("Create job").see("Water the plants.", "The job is created.");
  }
}
