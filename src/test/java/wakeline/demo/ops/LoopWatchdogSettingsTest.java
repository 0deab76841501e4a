package wakeline.demo.ops;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopWatchdogSettingsTest {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "1,1",
        "1000,1000",
        "0,3",
        "1001,3",
        "-2,3",
        "2.9,2",
        "0.9,3",
        "'2.9',3",
        "' 7 ',7",
        "'1_0',10",
        "true,1",
        "false,3",
        "null,3",
        "many,3",
        ".inf,3",
        ".nan,3",
        "[5],3",
        "99999999999999999999,3"
      })
  void readsStrikesAsPythonWould(String yaml, int strikes) {
    assertThat(nested("loop_watchdog_max_strikes", yaml).maxStrikes()).isEqualTo(strikes);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "1,1000,1000",
        "2.5,2500,2500",
        "'2.5',2500,2500",
        "'1e1',10000,10000",
        "600,600000,600000",
        "601,601000,10000",
        "3600,3600000,10000",
        "3601,30000,10000",
        "0.99,30000,10000",
        "true,1000,1000",
        "'5d',30000,10000",
        ".nan,30000,10000",
        ".inf,30000,10000",
        "null,30000,10000"
      })
  void aBadTimeIsTheDefaultAndNotTheNearestBound(String yaml, long interval, long timeout) {
    assertThat(nested("loop_watchdog_probe_interval_s", yaml).interval()).hasMillis(interval);
    assertThat(nested("loop_watchdog_probe_timeout_s", yaml).timeout()).hasMillis(timeout);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "false,false",
        "no,false",
        "' OFF ',false",
        "'0',false",
        "0,false",
        "true,true",
        "2,true",
        "null,true",
        "'',true",
        "disabled,true"
      })
  void onlyAClearNoSwitchesItOff(String yaml, boolean enabled) {
    assertThat(nested("loop_watchdog", yaml).enabled()).isEqualTo(enabled);
  }

  @ParameterizedTest
  @CsvSource({"7,7", "null,3", "junk,3"})
  void aTopLevelTwinHidesTheNestedKey(String twin, int strikes) {
    String yaml =
        "loop_watchdog_max_strikes: " + twin + "\ngateway: {loop_watchdog_max_strikes: 5}";

    assertThat(LoopWatchdogSettings.from(YamlText.parse(yaml)).maxStrikes()).isEqualTo(strikes);
  }

  @Test
  void describesWhatAFreezeLeadsTo() {
    assertThat(nested("loop_watchdog_probe_timeout_s", "2.5").describe())
        .isEqualTo("If it freezes, its watchdog ends it after 67.5 to 97.5 s.");
  }

  private static LoopWatchdogSettings nested(String key, String value) {
    return LoopWatchdogSettings.from(YamlText.parse("gateway:\n  " + key + ": " + value));
  }
}
