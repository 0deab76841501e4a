package wakeline.health.cron;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronExpressionTest {

  /** The answers are those of croniter 6.0.0. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 9 * * *          | 2026-06-06T09:00
          */15 * * * *       | 2026-06-05T18:00
          5/20 9-17 * * 1-5  | 2026-06-08T09:05
          0 9 * * 0          | 2026-06-07T09:00
          0 9 * * 7          | 2026-06-07T09:00
          0 9 * * 6-7        | 2026-06-06T09:00
          0 9 * * mon-fri    | 2026-06-08T09:00
          0 0 13 * 5         | 2026-06-12T00:00
          0 0 1,15 * 1       | 2026-06-08T00:00
          0 0 31 * *         | 2026-07-31T00:00
          0 0 29 2 *         | 2028-02-29T00:00
          30 6 */2 * *       | 2026-06-07T06:30
          0 9 * * */2        | 2026-06-06T09:00
          0 9 * jan,jul *    | 2026-07-01T09:00
          1-10 1-12 * * *    | 2026-06-06T01:01
          """)
  void agreesWithHermes(String expression, LocalDateTime next) {
    var friday = LocalDateTime.parse("2026-06-05T17:50:30");
    assertThat(CronExpression.parse(expression).orElseThrow().after(friday)).contains(next);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "banana",
        "0 9 * * * 30",
        "61 * * * *",
        "*/0 * * * *",
        "0 22-2 * * *",
        "0 9-9 * * *",
        "0 23/2 * * *",
        "0 9 * * 1/3",
        "0 9 */1 * 1"
      })
  void declinesWhatItMightMisread(String expression) {
    assertThat(CronExpression.parse(expression)).isEmpty();
  }
}
