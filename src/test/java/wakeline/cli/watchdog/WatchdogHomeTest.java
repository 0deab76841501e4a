package wakeline.cli.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With {@code --home}, where no gateway runs. */
class WatchdogHomeTest {
  private @TempDir Path home;

  private WatchdogRun run(String arguments) {
    return WatchdogRun.of("", arguments + " --home " + home);
  }

  @Test
  void setShowsTheDiffAndUnsetGivesTheFileBack() throws IOException {
    String mine = "# mine\r\nmodel:   stub # keep\r\n";
    Path file = Files.writeString(home.resolve("config.yaml"), mine);

    WatchdogRun set = run("set dashboard.ws_orphan_reap_grace_s never");
    assertThat(set.out()).isEqualTo("dashboard.ws_orphan_reap_grace_s = 0");
    assertThat(set.err())
        .containsSubsequence(
            "does not tell whether this Hermes is new enough",
            "+ dashboard.ws_orphan_reap_grace_s: 0",
            "restart the chat server",
            "never stops a task");
    assertThat(Files.readString(file))
        .isEqualTo(mine + "dashboard:\r\n  ws_orphan_reap_grace_s: 0\r\n");
    assertThat(run("get ws_orphan_reap_grace_s").out()).isEqualTo("0");

    assertThat(run("unset ws_orphan_reap_grace_s").exit()).isZero();
    assertThat(Files.readString(file)).isEqualTo(mine);
  }

  @Test
  void aBrokenFileExitsOneAndStays() throws IOException {
    Path file = Files.writeString(home.resolve("config.yaml"), "a: [\n");
    assertThat(run("set gateway.loop_watchdog off").exit()).isEqualTo(1);
    assertThat(file).hasContent("a: [\n");
  }

  @Test
  void aMistypedHomeIsNotCreated() {
    WatchdogRun run = WatchdogRun.of("", "set gateway.loop_watchdog off --home " + home + "/typo");
    assertThat(run.err()).contains("does not exist");
    assertThat(run.exit()).isEqualTo(1);
    assertThat(home).isEmptyDirectory();
  }
}
