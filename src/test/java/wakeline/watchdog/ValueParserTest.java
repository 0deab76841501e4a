package wakeline.watchdog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static wakeline.hermes.config.catalogue.LoopSection.ENABLED;
import static wakeline.hermes.config.catalogue.LoopSection.INTERVAL;
import static wakeline.hermes.config.catalogue.LoopSection.STRIKES;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "20|20",
        "20.0|20",
        "20s|20",
        "' 20 Seconds '|20",
        "2 min|120",
        "0,5 min|30",
        "1,5|1.5",
        "1m30s|90",
        "1 h|3600",
        "1500ms|1.5",
        "+5|5",
        "1e2|100",
        "010|10",
        "1.125|1.125",
        "20.000|20",
        "２０|20",
        "20\u00a0s|20",
        "1|1",
        "3600|3600"
      })
  void readsATime(String typed, String seconds) {
    assertThat(INTERVAL.parse(typed)).hasToString(seconds);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "NaN",
        "inf",
        "Infinity",
        "1e999",
        "-5",
        "0",
        "0,5",
        "0.999",
        "3600.01",
        "2 h",
        "1,000",
        "1.800",
        "1 000",
        "1m30",
        "1.2.3",
        "5 days",
        "0x10",
        "true",
        "+",
        "20d"
      })
  void refusesABadTimeAndNamesTheRange(String typed) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTERVAL.parse(typed))
        .withMessageContaining("1 to 3600 s");
  }

  @ParameterizedTest
  @CsvSource({"1,1", "5.0,5", "1000,1000", "4 strikes,4"})
  void readsACount(String typed, String count) {
    assertThat(STRIKES.parse(typed)).hasToString(count);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.5", "0", "1001", "-1", "1,000", "1.000", "5s", "yes", "nan"})
  void refusesABadCountAndNamesTheRange(String typed) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> STRIKES.parse(typed))
        .withMessageContaining("1 to 1000");
  }

  @Test
  void anAmbiguousNumberGetsBothReadings() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTERVAL.parse("1,500"))
        .withMessageStartingWith("1,500 could mean 1.5 or 1500.");
  }

  @Test
  void readsASwitch() {
    assertThat(ENABLED.parse("Yes")).hasToString("true");
    assertThat(ENABLED.parse(" OFF ")).hasToString("false");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ENABLED.parse("2"))
        .withMessageContaining("on or off");
  }
}
