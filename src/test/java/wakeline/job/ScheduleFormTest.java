package wakeline.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.cron.Schedule;
import wakeline.job.ScheduleForm.Kind;

class ScheduleFormTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2026-03-01T12:00+01:00[Europe/Paris]");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 8 * * *      | Every day at 8:00
      30 17 * * 1-5  | Weekdays at 17:30
      05 09 * * 0    | Every Sunday at 9:05
      0 9 * * 7      | Every Sunday at 9:00
      0 9 * * 1,3-4  | Every Mon, Wed, Thu at 9:00
      0 9 * * 5-5    | Cron 0 9 * * 5-5
      0 9 * * 5-1    | Cron 0 9 * * 5-1
      0 9 1 * *      | Cron 0 9 1 * *
      */5 * * * *    | Cron */5 * * * *
      """)
  void aCronExpressionIsPutInWordsOnlyWhereItsMeaningIsSure(String expression, String words) {
    assertThat(ScheduleForm.of(new Schedule.Cron(expression), NOW.getZone()).describe())
        .isEqualTo(words);
  }

  @Test
  void whatIsTypedBecomesTheScheduleThatItShowsAgain() {
    Map.of(
            new ScheduleForm(Kind.DAILY, "8:30", Set.of(DayOfWeek.SUNDAY, DayOfWeek.FRIDAY)),
            new Schedule.Cron("30 8 * * 0,5"),
            form(Kind.INTERVAL, "90 min"),
            new Schedule.Every(Duration.ofMinutes(90)),
            form(Kind.INTERVAL, "2 d"),
            new Schedule.Every(Duration.ofDays(2)),
            form(Kind.ONCE, "2026-07-01 9:00"),
            new Schedule.Once(Optional.of(Instant.parse("2026-07-01T07:00:00Z"))))
        .forEach(
            (form, schedule) -> {
              assertThat(form.parse(NOW)).isEqualTo(schedule);
              assertThat(ScheduleForm.of(schedule, NOW.getZone())).isEqualTo(form);
            });
  }

  @Test
  void spacesAndCaseDoNotMatter() {
    assertThat(form(Kind.INTERVAL, " 2\u00a0Hours\t").parse(NOW))
        .isEqualTo(new Schedule.Every(Duration.ofHours(2)));
    assertThat(form(Kind.CRON, "0  9 1 * * ").parse(NOW)).isEqualTo(new Schedule.Cron("0 9 1 * *"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DAILY    | 24:00            | 24-hour clock
      DAILY    | 9pm              | 24-hour clock
      INTERVAL | 0 min            | whole number
      INTERVAL | 1.5 h            | whole number
      INTERVAL | 1 month          | whole number
      ONCE     | 2026-02-30 9:00  | date and a time
      ONCE     | 2026-03-01 11:59 | has passed
      CRON     | 30m              | five fields
      """)
  void aMistakeIsNamed(Kind kind, String typed, String advice) {
    assertThatThrownBy(() -> form(kind, typed).parse(NOW)).hasMessageContaining(advice);
  }

  private static ScheduleForm form(Kind kind, String text) {
    return new ScheduleForm(kind, text, ScheduleForm.ALL_DAYS);
  }
}
