package wakeline.kurahi.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.kurahi.plugin.PluginKeys.CATALOGUE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.watchdog.ProbeTimeline;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.WatchTarget;

class PluginForecastTest {

  /** From edits such as "restart: off & port: 80", on a gateway whose own port is 19000. */
  private static SettingsDraft draft(String edits) {
    Map<Setting, SettingValue> values = new HashMap<>();
    for (String edit : edits.isEmpty() ? new String[0] : edits.split(" & ", -1)) {
      String[] parts = edit.split(": ", 2);
      Setting setting = CATALOGUE.find(parts[0]).orElseThrow();
      values.put(setting, setting.parse(parts[1]));
    }
    Map<String, SettingValue> context =
        Map.of(PluginForecast.GATEWAY_PORT, new SettingValue.Amount(19_000));
    return new SettingsDraft(
        new Settings(Settings.defaults(CATALOGUE).states(), "", Optional.empty(), context), values);
  }

  private static List<String> warnings(SettingsDraft draft) {
    return CATALOGUE.sections().stream()
        .flatMap(it -> it.forecast().apply(draft).warnings().stream())
        .toList();
  }

  @Test
  void theDefaultsRestartAfterTwoToThreeMinutesAndSayThatTheyRarelyEscalate() {
    SettingsForecast outlook = PluginForecast.reaction(draft(""));
    assertThat(outlook.message())
        .isEqualTo(
            "A lasting fault brings a restart after 2 min to 3 min, and an escalation after 5 min to 6 min.");
    assertThat(outlook.detail())
        .contains("wipes the count and the cooldown", "only if restarting fails");
  }

  @Test
  void theTimelineHasOnlyWhatWouldHappen() {
    assertThat(PluginForecast.reaction(draft("restart: off")).timeline().orElseThrow().steps())
        .containsExactly(new ProbeTimeline.Step("Escalation", 6));
    assertThat(PluginForecast.reaction(draft("enabled: off")).timeline()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sessionKey: main | never reaches 6",
        "message: Help | goes nowhere",
        "targets: id=w leaseFile=/run/w | probes port 0",
        "targets: id=w | skips it",
        "targets: id=gateway port=80 | shares the gateway's own count",
        "leaseStaleMs: 14999 | can fail a healthy gateway",
        "port: 18789 | restarted over and over",
        "failureThreshold: 1 | A single failed check",
        "intervalMs: 5 min | up to 15 min"
      })
  void eachTrapHasItsWarning(String edits, String words) {
    assertThat(warnings(draft(edits))).singleElement().asString().contains(words);
  }

  @ParameterizedTest
  @CsvSource({
    "''",
    "sessionKey: main & escalateAfter: 3",
    "sessionKey: main & restart: off",
    "targets: id=w port=80 leaseFile=/run/w",
    "leaseStaleMs: 20s",
    "port: 19000"
  })
  void soundValuesHaveNone(String edits) {
    assertThat(warnings(draft(edits))).isEmpty();
  }

  @Test
  void twoTargetsThatTheFileGivesOneIdAreFlagged() {
    var target = new WatchTarget("w", Optional.empty(), OptionalInt.of(80), Optional.empty());
    var twice =
        new SettingsDraft(
            draft("").saved(),
            Map.of(PluginKeys.TARGETS, new SettingValue.Targets(List.of(target, target))));
    assertThat(warnings(twice)).singleElement().asString().contains("shares its count");
  }

  @Test
  void noPresetWalksIntoATrap() {
    assertThat(CATALOGUE.sections().getFirst().presets())
        .allSatisfy(
            preset ->
                assertThat(warnings(new SettingsDraft(draft("").saved(), preset.values())))
                    .isEmpty());
  }
}
