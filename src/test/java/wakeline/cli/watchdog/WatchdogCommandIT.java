package wakeline.cli.watchdog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** The command against a real Hermes, judged by the config.yaml on its disk. */
@ExtendWith(RealHermesExtension.class)
class WatchdogCommandIT {
  private static final String STRIKES = "gateway.loop_watchdog_max_strikes";

  private RealHermes hermes;
  private Path file;
  private String original;

  @BeforeEach
  void findTheFile(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    file = hermes.home().resolve("config.yaml");
    original = Files.readString(file);
  }

  @AfterEach
  void restoreTheFile() throws IOException {
    Files.writeString(file, original);
  }

  private WatchdogRun run(String arguments) {
    return WatchdogRun.of(hermes.token(), arguments + " --url " + hermes.url());
  }

  private WatchdogRun succeed(String arguments) {
    WatchdogRun run = run(arguments);
    assertThat(run.exit()).as(run.err()).isZero();
    return run;
  }

  private void assertFileIsTheOriginalPlus(String yaml) throws IOException {
    Map<String, Object> actual = new Yaml().load(Files.readString(file));
    assertThat(actual).isEqualTo(new Yaml().load(original + yaml));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "gateway:\n"})
  void setAndUnsetChangeTheirKeysAndNothingElse(String section) throws IOException {
    Files.writeString(file, original + section);
    succeed("set " + STRIKES + " 5");
    succeed("set gateway.loop_watchdog off");
    succeed("set gateway.loop_watchdog_probe_timeout_s 2,5s");
    assertFileIsTheOriginalPlus(
        "gateway: {loop_watchdog_max_strikes: 5, loop_watchdog: false, loop_watchdog_probe_timeout_s: 2.5}");
    assertThat(succeed("get " + STRIKES).out()).isEqualTo("5");
    assertThat(succeed("get gateway.loop_watchdog").out()).isEqualTo("false");

    succeed("unset " + STRIKES);
    assertFileIsTheOriginalPlus(
        "gateway: {loop_watchdog: false, loop_watchdog_probe_timeout_s: 2.5}");
    assertThat(succeed("get " + STRIKES).out()).isEqualTo("3");
  }

  @Test
  void settingTheDefaultSucceedsWhetherOrNotHermesWritesIt() {
    succeed("set " + STRIKES + " 3");
    succeed("set " + STRIKES + " 7");
    succeed("set " + STRIKES + " 3");
    assertThat(succeed("get " + STRIKES).out()).isEqualTo("3");
  }

  @Test
  void aTwinIsReportedAndThenRemovedBySetAndByUnset() throws IOException {
    String withTwin =
        original + "loop_watchdog_max_strikes: 9\ngateway:\n  loop_watchdog_max_strikes: 4\n";
    Files.writeString(file, withTwin);
    WatchdogRun get = succeed("get " + STRIKES);
    assertThat(get.out()).isEqualTo("9");
    assertThat(get.err()).contains("hides the nested value");

    succeed("set " + STRIKES + " 5");
    assertFileIsTheOriginalPlus("gateway: {loop_watchdog_max_strikes: 5}");

    Files.writeString(file, withTwin);
    succeed("unset " + STRIKES);
    assertFileIsTheOriginalPlus("");
  }

  @Test
  void theLastKeyOfAFileCanBeRemoved() throws IOException {
    Files.writeString(file, "\uFEFFgateway:\r\n  loop_watchdog_max_strikes: 4");
    succeed("unset " + STRIKES);
    assertThat(Files.readString(file)).doesNotContain("loop_watchdog");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"broken: [\n", "tab:\n\tindent: 1\n", "gateway: [5]\n", "since: 2026-02-30\n"})
  void aBrokenFileIsLeftAsItIs(String damage) throws IOException {
    Files.writeString(file, original + damage);
    for (String arguments : new String[] {"set " + STRIKES + " 5", "unset " + STRIKES}) {
      WatchdogRun run = run(arguments);
      assertThat(run.err()).contains("will not edit config.yaml");
      assertThat(run.exit()).isEqualTo(1);
    }
    assertThat(Files.readString(file)).isEqualTo(original + damage);
  }

  @Test
  void aSaveKeepsCommentsAndSaysWhetherThisVersionUsesTheKey() throws IOException {
    Files.writeString(file, original + "# mine\n");
    String schema;
    try (var in = URI.create(hermes.url() + "/api/config/schema").toURL().openStream()) {
      schema = new String(in.readAllBytes(), UTF_8);
    }
    assertThat(succeed("set " + STRIKES + " 5").err())
        .containsSubsequence("Saved", schema.contains(STRIKES) ? "restart" : "too old");
    assertThat(file).content().startsWith(original).contains("# mine\n");
  }

  @Test
  void aWrongTokenExitsOneWithTheCause() {
    WatchdogRun run = WatchdogRun.of("wrong", "get " + STRIKES + " --url " + hermes.url());
    assertThat(run.err()).contains("refused the session token");
    assertThat(run.exit()).isEqualTo(1);
  }
}
