package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.hermes.config.catalogue.LoopSection.ENABLED;
import static wakeline.hermes.config.catalogue.LoopSection.INTERVAL;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.config.catalogue.ProcessSections;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.Settings;

class HermesSettingsReaderTest {
  private final FakeConfigStore store = new FakeConfigStore();

  private Settings read(String text) throws IOException {
    store.text = text;
    return TestEditors.of(store).read();
  }

  /** The expected columns are what {@code load_gateway_config()} of Hermes 0.22.2 returns. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          5       | true  | 5    | 5
          0       | false | 30   | 3
          1000    | true  | 1000 | 1000
          1001    | true  | 1001 | 3
          3600.5  | true  | 30   | 3
          2.9     | true  | 2.9  | 2
          "2.9"   | true  | 2.9  | 3
          " 7 "   | true  | 7    | 7
          "1_0"   | true  | 10   | 10
          010     | true  | 8    | 8
          "010"   | true  | 10   | 10
          09      | true  | 9    | 9
          0x10    | true  | 16   | 16
          1:30    | true  | 90   | 90
          1e2     | true  | 100  | 100
          "1e2"   | true  | 100  | 3
          true    | true  | 1    | 1
          y       | true  | 1    | 1
          n       | false | 30   | 3
          "n"     | true  | 30   | 3
          " oFF " | false | 30   | 3
          null    | true  | 30   | 3
          .nan    | true  | 30   | 3
          .inf    | true  | 30   | 3
          20s     | true  | 30   | 3
          "5d"    | true  | 30   | 3
          []      | false | 30   | 3
          [5]     | true  | 30   | 3
          !!str 5 | true  | 5    | 5
          """)
  void takesAValueAsHermesDoes(String written, String enabled, String interval, String strikes)
      throws IOException {
    Settings settings =
        read(
            """
            gateway:
              loop_watchdog: X
              loop_watchdog_probe_interval_s: X
              loop_watchdog_max_strikes: X
            """
                .replace("X", written));
    assertThat(settings.of(ENABLED).effective()).hasToString(enabled);
    assertThat(settings.of(INTERVAL).effective()).hasToString(interval);
    assertThat(settings.of(STRIKES).effective()).hasToString(strikes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gateway:\r\n  loop_watchdog_max_strikes: 5\r\n",
        "\uFEFFgateway:\n        loop_watchdog_max_strikes: 5",
        "---\n\"gateway\": {'loop_watchdog_max_strikes': '5'} # five\n...\n",
        "base: &b {loop_watchdog_max_strikes: 5}\ngateway:\n  <<: *b\n",
        "base: &b {loop_watchdog_max_strikes: 9}\ngateway:\n  loop_watchdog_max_strikes: 5\n  <<: *b\n"
      })
  void readsFilesAsPeopleSaveThem(String text) throws IOException {
    SettingState strikes = read(text).of(STRIKES);
    assertThat(strikes.effective()).hasToString("5");
    assertThat(strikes.discrepancy()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "# nothing\n",
        "gateway:\n",
        "gateway: {}",
        "gateway.loop_watchdog_max_strikes: 5"
      })
  void anAbsentKeyIsTheDefault(String text) throws IOException {
    SettingState strikes = read(text).of(STRIKES);
    assertThat(strikes.effective()).hasToString("3");
    assertThat(strikes.isWritten()).isFalse();
  }

  @Test
  void saysWhyAValueOutOfRangeIsNotUsed() throws IOException {
    assertThat(read("gateway: {loop_watchdog_probe_interval_s: 99999}").of(INTERVAL).discrepancy())
        .contains(
            "The file says 99999, but Hermes takes only 1 to 3600 s, so it uses the default, 30 s.");
  }

  @Test
  void saysWhenAKeyStandsWhereHermesDoesNotLook() throws IOException {
    Settings settings =
        read("gateway.loop_watchdog_max_strikes: 5\nsystemd_watchdog_seconds: 60\n");
    assertThat(settings.of(STRIKES).discrepancy().orElseThrow())
        .contains("does not read the top-level gateway.loop_watchdog_max_strikes", "“gateway:”");
    assertThat(settings.of(ProcessSections.SYSTEMD_TIMEOUT).discrepancy().orElseThrow())
        .contains("does not read the top-level systemd_watchdog_seconds");
  }

  @Test
  void evenAnEmptyTwinHidesTheNestedValue() throws IOException {
    SettingState strikes =
        read("loop_watchdog_max_strikes:\ngateway: {loop_watchdog_max_strikes: 5}").of(STRIKES);
    assertThat(strikes.effective()).hasToString("3");
    assertThat(strikes.discrepancy().orElseThrow()).contains("hides the nested value, 5");
  }

  @Test
  void aVariableIsUsedButNeverShown() throws IOException {
    String text = "gateway:\n  loop_watchdog_max_strikes: ${STRIKES}\n";
    store.expansions.put(STRIKES.key(), "8");
    assertThat(read(text).of(STRIKES).effective()).hasToString("8");

    store.expansions.put(STRIKES.key(), "hunter2");
    assertThat(read(text).of(STRIKES).discrepancy().orElseThrow())
        .contains("${STRIKES}")
        .doesNotContain("hunter2");
  }
}
