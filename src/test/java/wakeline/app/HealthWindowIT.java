package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.eventually;
import static wakeline.app.AppRobot.onFx;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.Region;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;
import wakeline.rig.FaultRelay;

/** The Health pane, against the demo gateway behind a fault relay. */
class HealthWindowIT {
  @TempDir Path home;
  @TempDir Path gatewayHome;
  private DemoGateway gateway;
  private FaultRelay relay;
  private AppRobot app;

  @BeforeEach
  void start() throws Exception {

    gateway = DemoGateway.start(gatewayHome);
    relay = FaultRelay.start(gateway.url());
    app = new AppRobot(home);
    app.connect(relay.url(), gateway.token()).see("Connected").click("Health").see("Running for");
  }

  @AfterEach
  void stop() {
    app.close();
    relay.close();
    gateway.close();
  }

  @Test
  void theTabsFollowTheHeadingAndKeepTheirHeightWhenTheWindowIsResized() {
    var header = (Region) onFx(() -> find(".tab-header-area"));
    double height = onFx(header::getHeight);

    setWindowWidth(1300);
    eventually(() -> assertThat(onFx(() -> header.getPadding().getLeft())).isGreaterThan(150));
    setWindowWidth(820);
    eventually(() -> assertThat(onFx(() -> header.getPadding().getLeft())).isEqualTo(32));

    assertThat(
            onFx(
                () -> {
                  header.getScene().getRoot().applyCss();
                  header.getScene().getRoot().layout();
                  return header.getHeight();
                }))
        .isEqualTo(height);
  }

  private void setWindowWidth(double width) {
    onFx(
        () -> {
          app.stage().setWidth(width);
          return width;
        });
  }

  @Test
  void aKillAndACrashAreToldAfterTheRelaunch() throws Exception {
    app.see("Chat works. The gateway service is running.", "Must I do anything?", "Nothing needs");
    app.see("Uptime", "Round-trip time", "Details");
    app.see("Connection", "Chat server", "Gateway service", "Bots", "Scheduled jobs", "Memory");
    Path config = gatewayHome.resolve("config.yaml");
    Files.writeString(
        config,
        """
        gateway:
          loop_watchdog_probe_interval_s: 1
          loop_watchdog_probe_timeout_s: 1
          loop_watchdog_max_strikes: 2
        """);
    app.click("Restart gateway service");
    eventually(() -> assertThat(gateway.status().get().boots()).isEqualTo(2));
    Files.writeString(config, "gateway: {}\n");
    gateway.freeze();
    app.see("Running for", "Killed by the loop watchdog once in 7 days");
    onFx(
        () -> {
          var stacks = (TitledPane) find(".fold");
          stacks.setExpanded(true);
          return stacks;
        });
    eventually(() -> assertThat(textIn(".fold .text-area")).contains("GatewayLoop"));

    gateway.crash();
    app.see("Running for", "Crashed once in 7 days");
    // Like Hermes, the demo puts a memory sample in its heartbeat only on Linux.
    if (OS.LINUX.isCurrentOs()) {
      app.see("last heartbeat");
    }
    page("History").see("Crashed", "without recording a stop", "Watchdog kill", "Stack traces");
    assertThat(onFx(() -> find(".history-chart").getAccessibleText()))
        .contains("Crashed: 1.", "Watchdog kill: 1.");

    page("Logs").see("Starting Hermes Gateway").fill("#log-search", "LIVENESS");
    app.see("consecutive liveness probes", "1 matching line").seeNo("Starting Hermes Gateway");

    page("Overview").click("Loop watchdog settings").see("gateway.loop_watchdog_max_strikes");
  }

  @Test
  void aStopIsRaisedOnlyWhenTheGatewayShouldBeRunning() {
    gateway.stop();
    app.see("Stopped for");
    assertThat(mark()).isNull();

    app.click("#should-run").see("Stopped for", "should be running.");
    eventually(() -> assertThat(mark()).contains("should be running"));

    gateway.restart();
    app.see("Running for");
    eventually(() -> assertThat(mark()).isNull());
  }

  @Test
  void aCutLinkIsUnknownAndThePaneOpensOfflineWithWhatWasChosen() throws Exception {
    app.click("#should-run");
    app.click("#tab-jobs")
        .see("Morning briefing", "2 runs never happened", "Weekly report", "Paused");
    app.click("Dismiss the missed runs of Morning briefing").seeNo("never happened");
    app.click("Health");
    page("Turns").fill("#hold-after", "90").click("Save limits").see("Saved.");

    relay.refuse(true);
    relay.reset();
    page("Overview").see("Wakeline is not connected.", "Not connected", "Unknown");
    eventually(() -> assertThat(mark()).contains("cannot see"));
    app.click("#tab-jobs").see("The jobs cannot be read.", "Check the inbox", "Not seen");

    app.close();
    app = new AppRobot(home);
    app.click("Health").see("Unknown");
    app.see("Uptime", "Connection", "Up ", "Gateway service", "Up ", "Round-trip time");
    eventually(
        () -> assertThat(onFx(() -> ((CheckBox) find("#should-run")).isSelected())).isTrue());
    page("History").see("The gateway service started.");
    page("Turns");
    eventually(() -> assertThat(textIn("#hold-after")).isEqualTo("1 min 30 s"));

    relay.refuse(false);
    app.click("Edit connection")
        .fill("#token", gateway.token())
        .click("Save and connect")
        .see("Connected");
    app.click("#tab-jobs").see("Morning briefing", "On schedule").seeNo("never happened");
  }

  @Test
  void aStuckTurnIsOfferedStopOnlyAfterTheSecondLimit() {
    page("Turns").see("No turn is running");
    app.fill("#hold-after", "5").click("Save limits").see("Saved.");
    app.click("Chat").say("get stuck").see("New messages in this chat are held.");
    app.click("Health").see("No progress", "has failed in the same way").seeNo("Stop turn");

    app.fill("#stop-after", "6").click("Save limits").click("Stop turn");
    app.see("Chat works.", "No turn is running");
  }

  private AppRobot page(String name) {
    onFx(
        () -> {
          var pages = (TabPane) find(".health-pane .tab-pane");
          pages.getTabs().stream()
              .filter(tab -> tab.getText().equals(name))
              .forEach(pages.getSelectionModel()::select);
          return pages;
        });
    return app;
  }

  /** What the rail's tab says is wrong, or null. */
  private String mark() {
    return onFx(() -> find("#tab-health").getAccessibleHelp());
  }

  private String textIn(String selector) {
    return onFx(() -> ((TextInputControl) find(selector)).getText());
  }

  private Node find(String selector) {
    Node node = app.stage().getScene().lookup(selector);
    assertThat(node).as(selector).isNotNull();
    return node;
  }
}
