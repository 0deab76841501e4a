package wakeline.hermes.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.hermes.config.catalogue.HermesCatalogue;
import wakeline.hermes.config.catalogue.LoopSection;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingSupport;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.yaml.YamlDocument;

class HermesForecastTest {
  private final FakeConfigStore store = new FakeConfigStore();

  private SettingsForecast forecast(String key, String text) throws IOException {
    store.text = text;
    SettingsSection section =
        HermesCatalogue.CATALOGUE.sectionOf(HermesCatalogue.CATALOGUE.find(key).orElseThrow());
    return section.forecast().apply(new SettingsDraft(TestEditors.of(store).read(), Map.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ws_ping_timeout  | {}                                         | true  | Yes, as long as it keeps working. Hermes stops it only after 10 min
          ws_ping_timeout  | dashboard: {ws_orphan_activity_stale_s: 0} | false | No. Hermes stops a running task 20 s after
          ws_ping_timeout  | dashboard: {ws_orphan_reap_grace_s: 0}     | true  | Yes. Hermes never stops a task because you left.
          ws_ping_timeout  | agent: {turn_liveness: {timeout_s: 60}}    | true  | only after 1 min without
          ws_ping_timeout  | dashboard: {ws_orphan_reap_grace_s: 28800} | true  | as long as it keeps working
          startup_watchdog | gateway: {startup_watchdog_timeout_seconds: 5} | true | ended after 30 s.
          startup_watchdog | gateway: {startup_watchdog_timeout_seconds: .nan} | false | ended at once
          startup_watchdog | gateway: {startup_watchdog: null}          | false | stays hung
          startup_watchdog | gateway: {startup_watchdog: "false"}       | true  | ended after 5 min.
          gateway_timeout  | agent: {turn_liveness: {timeout_s: -1}}    | false | stays stalled
          systemd_watchdog_seconds | gateway: {systemd_watchdog_seconds: 300.0} | true | only when the gateway service exits
          systemd_watchdog_seconds | gateway: {systemd_watchdog_seconds: 300}   | true | silent for 5 min.
          """)
  void answersInAPlainSentence(String key, String file, boolean reassuring, String words)
      throws IOException {
    SettingsForecast forecast = forecast(key, file);
    assertThat(forecast.message()).contains(words);
    assertThat(forecast.reassuring()).isEqualTo(reassuring);
  }

  @Test
  void aHermesThatIgnoresTheKeysIsNeverSaidToActOnThem() throws IOException {
    store.support = SettingSupport.TOO_OLD;
    assertThat(forecast("ws_ping_timeout", "dashboard: {ws_orphan_reap_grace_s: 0}").message())
        .contains("no setting for it");
    assertThat(forecast("loop_watchdog", "").message()).contains("only to a newer Hermes");
    assertThat(forecast("startup_watchdog", "").message()).contains("stays hung");
  }

  @Test
  void theTimelineAgreesWithTheSentence() throws IOException {
    SettingsForecast forecast = forecast("loop_watchdog", "");
    assertThat(forecast.timeline().orElseThrow().earliest(3)).isEqualTo(Duration.ofSeconds(90));
    assertThat(forecast.timeline().orElseThrow().latest(3)).isEqualTo(Duration.ofMinutes(2));
    assertThat(forecast.detail()).contains("survives any shorter stall");
  }

  @Test
  void warnsOfValuesThatHideAFreezeOrEndAHealthyGateway() throws IOException {
    assertThat(forecast("loop_watchdog", "loop_watchdog_max_strikes: 8").warnings())
        .singleElement()
        .asString()
        .contains("hide a real freeze for up to 5 min 20 s");
    assertThat(forecast("loop_watchdog", "loop_watchdog_max_strikes: 1").warnings())
        .singleElement()
        .asString()
        .contains("healthy gateway");
    assertThat(
            forecast("systemd_watchdog_seconds", "gateway: {systemd_watchdog_seconds: 60}")
                .warnings())
        .singleElement()
        .asString()
        .contains("before the loop watchdog");
  }

  @Test
  void noPresetDrawsAWarning() {
    SettingsSection loop = LoopSection.SECTION;
    assertThat(loop.presets())
        .hasSize(3)
        .map(
            it ->
                loop.forecast()
                    .apply(
                        new SettingsDraft(
                            Settings.defaults(HermesCatalogue.CATALOGUE), it.values())))
        .allMatch(forecast -> forecast.warnings().isEmpty());
  }

  @ParameterizedTest
  @CsvSource({".inf", ".nan", "-.inf", "1e300"})
  void aFileMayHoldNumbersThatNobodyCouldType(String number) throws IOException {
    var file = new YamlDocument("");
    for (Setting setting : HermesCatalogue.CATALOGUE.settings()) {
      file = file.with(setting.key(), new SettingValue.Amount(77));
    }
    for (Setting setting : HermesCatalogue.CATALOGUE.settings()) {
      assertThat(forecast(setting.key(), file.text().replace("77", number)).message()).isNotEmpty();
      assertThat(TestEditors.of(store).read().of(setting).discrepancy())
          .as(setting.key())
          .isPresent();
    }
  }
}
