package wakeline.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.cron.Schedule;
import wakeline.ui.jobs.SchedulePreview.Column;

class SchedulePreviewTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2026-03-27T12:00+01:00[Europe/Paris]");

  @Test
  void eachRunIsShownOnBothClocksAcrossAChangeOfOurs() {
    var preview =
        SchedulePreview.of(new Schedule.Cron("0 9 * * *"), NOW, Optional.of(ZoneOffset.ofHours(9)));

    assertThat(preview.columns()).hasSize(2);
    assertThat(preview.columns().getFirst().times())
        .hasSize(5)
        .startsWith("Sat 28 Mar 2026, 01:00", "Sun 29 Mar 2026, 01:00", "Mon 30 Mar 2026, 02:00");
    assertThat(preview.columns().getLast().times())
        .hasSize(5)
        .startsWith("Sat 28 Mar 2026, 09:00", "Sun 29 Mar 2026, 09:00", "Mon 30 Mar 2026, 09:00");
    assertThat(preview.note()).contains("UTC+09:00");
  }

  @Test
  void withoutTheGatewaysZoneOnlyOneClockIsKnown() {
    var daily = SchedulePreview.of(new Schedule.Cron("0 9 * * *"), NOW, Optional.empty());
    var hourly = SchedulePreview.of(new Schedule.Every(Duration.ofHours(1)), NOW, Optional.empty());

    assertThat(daily.columns())
        .extracting(Column::title, it -> it.times().getFirst())
        .containsExactly(tuple("Next runs, the gateway's time", "Sat 28 Mar 2026, 09:00"));
    assertThat(hourly.columns())
        .extracting(Column::title, it -> it.times().getFirst())
        .containsExactly(tuple("Next runs, your time", "Fri 27 Mar 2026, 13:00"));
    assertThat(daily.note()).contains("time zone is unknown");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 9 30 2 *", "a b c d e", "0 9 * * 5-5"})
  void aScheduleWithNoSureRunShowsNone(String expression) {
    assertThat(SchedulePreview.of(new Schedule.Cron(expression), NOW, Optional.empty()).columns())
        .isEmpty();
  }
}
