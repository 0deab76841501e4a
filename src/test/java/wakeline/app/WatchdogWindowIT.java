package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** The Watchdog pane against a real Hermes, judged by the config.yaml on its disk. */
@ExtendWith(RealHermesExtension.class)
class WatchdogWindowIT {
  private static final String STRIKES = "#gateway-loop_watchdog_max_strikes";
  private static final String WITH_TWIN =
      "loop_watchdog_max_strikes: 9\ngateway: {loop_watchdog_max_strikes: 4}\n";

  private Path file;
  private String original;

  @Test
  void setConflictUndoTwinResetAndABrokenFile(RealHermes hermes, @TempDir Path home)
      throws Exception {
    file = hermes.home().resolve("config.yaml");
    original = Files.readString(file);
    try (var app = new AppRobot(home)) {
      app.connect(hermes.url(), hermes.token()).click("Watchdog").see("through the gateway");
      app.fill(STRIKES, "5")
          .see("+ gateway.loop_watchdog_max_strikes: 5")
          .click("Save")
          .see("Undo");
      assertFileIsTheOriginalPlus("gateway: {loop_watchdog_max_strikes: 5}");

      app.fill(STRIKES, "6");
      Files.writeString(file, original + WITH_TWIN);
      app.click("Save")
          .see("hides the nested value, 4", "changed meanwhile", "- loop_watchdog_max");
      assertThat(file).hasContent(original + WITH_TWIN);
      app.click("Save").see("Undo");
      assertFileIsTheOriginalPlus("gateway: {loop_watchdog_max_strikes: 6}");

      app.click("Undo").see("Your save was undone");
      assertFileIsTheOriginalPlus(WITH_TWIN);
      app.click("Reset Strikes to 3").click("Save").see("Undo").seeNo("Your save was undone");
      assertFileIsTheOriginalPlus("");

      app.fill(STRIKES, "7");
      Files.writeString(file, original + "broken: [\n");
      app.click("Save").see("Nothing was saved", "not valid YAML", "max_strikes: 7");
      assertThat(file).hasContent(original + "broken: [\n");
    } finally {
      Files.writeString(file, original);
    }
  }

  @Test
  void aDraftSurvivesAQuitAndIsNotSavedByItself(RealHermes hermes, @TempDir Path home)
      throws Exception {
    try (var app = new AppRobot(home)) {
      app.connect(hermes.url(), hermes.token()).click("Watchdog").see("through the gateway");
      app.fill(STRIKES, "8").see("+ gateway.loop_watchdog_max_strikes: 8");
    }
    try (var app = new AppRobot(home)) {
      app.click("Watchdog").see("Your changes are kept on this computer");
    }
    assertThat(hermes.home().resolve("config.yaml")).content().doesNotContain("max_strikes");
  }

  private void assertFileIsTheOriginalPlus(String yaml) throws IOException {
    Map<String, Object> actual = new Yaml().load(Files.readString(file));
    assertThat(actual).isEqualTo(new Yaml().load(original + yaml));
  }
}
