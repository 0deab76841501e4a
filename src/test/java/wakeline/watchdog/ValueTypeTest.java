package wakeline.watchdog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTypeTest {
  private static final Map<String, ValueType> TYPES =
      Map.of(
          "millis", new ValueType.Millis(5000, ValueType.UNBOUNDED),
          "whole", new ValueType.Timeout(true),
          "line", new ValueType.Line(),
          "targets", new ValueType.TargetList());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          millis  | 60000                          | 60000
          millis  | 1,5 min                        | 90000
          whole   | Off                            | 0
          whole   | 2 min                          | 120
          line    | ' Ｈelp: “now” '               | Ｈelp: “now”
          targets | db, PORT=5432;;w leaseFile=C:\\a | id=db port=5432; id=w leaseFile=C:\\a
          targets | ' '                            | ''
          """)
  void takes(String type, String typed, String value) {
    assertThat(TYPES.get(type).parse(typed)).hasToString(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          millis  | 60             | Enter a time of 5000 ms or more.
          millis  | 5000.5         | not a whole number of ms
          millis  | 60,000         | could mean 60 or 60000
          millis  | 1e10           | above the limit of 2147483647
          whole   | 1500ms         | not a whole number of s
          whole   | -1             | 0 (off) or more
          targets | port=1         | needs an id
          targets | a; a           | Two targets have the id a
          targets | a b            | its id twice
          targets | a port=70000   | 1 to 65535
          targets | a colour=red   | has no colour
          targets | a host="open   | quote is out of place
          """)
  void refuses(String type, String typed, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TYPES.get(type).parse(typed))
        .withMessageContaining(cause);
  }

  @Test
  void anyTargetSurvivesItsSpelling() {
    List<List<String>> rows =
        List.of(List.of("a; b=c", "::1", "80", "/run/\"my\", own.lock"), List.of("z", "", "", ""));
    var read = (SettingValue.Targets) TYPES.get("targets").parse(TargetListFormat.write(rows));
    assertThat(read.targets()).map(WatchTarget::fields).isEqualTo(rows);
  }
}
