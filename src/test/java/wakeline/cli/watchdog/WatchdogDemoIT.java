package wakeline.cli.watchdog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.demo.DemoGateway;

/** The demo, unlike the pinned Hermes, is a gateway that uses the keys. */
class WatchdogDemoIT {
  private static final String STRIKES = "gateway.loop_watchdog_max_strikes";

  @Test
  void setReplacesATwinAndAsksForARestartAndUnsetRemovesTheKey(@TempDir Path home)
      throws IOException {
    try (DemoGateway demo = DemoGateway.start(home)) {
      Path file = demo.home().resolve("config.yaml");
      Files.writeString(file, "model: stub\nloop_watchdog_max_strikes: 9\n");
      String url = " --url " + demo.url();

      WatchdogRun set = WatchdogRun.of(demo.token(), "set " + STRIKES + " 5" + url);
      assertThat(set.err()).contains("restart", "170 to 200 s");
      assertThat(WatchdogRun.of(demo.token(), "get " + STRIKES + url))
          .isEqualTo(new WatchdogRun(0, "5", ""));

      assertThat(WatchdogRun.of(demo.token(), "unset " + STRIKES + url).exit()).isZero();
      assertThat(Files.readString(file)).contains("model: stub").doesNotContain("loop_watchdog");
    }
  }
}
