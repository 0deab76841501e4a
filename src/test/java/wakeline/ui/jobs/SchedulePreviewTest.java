package wakeline.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.health.cron.Schedule;
import wakeline.ui.jobs.SchedulePreview.Run;

class SchedulePreviewTest {
  private static final ZonedDateTime NOW =
      ZonedDateTime.parse("2026-03-27T12:00+01:00[Europe/Paris]");

  @Test
  void eachRunIsShownOnBothClocksAcrossAChangeOfOurs() {
    var preview =
        SchedulePreview.of(new Schedule.Cron("0 9 * * *"), NOW, Optional.of(ZoneOffset.ofHours(9)));

    assertThat(preview.runs())
        .hasSize(5)
        .startsWith(
            new Run("Sat 28 Mar 2026, 01:00", "Sat 28 Mar 2026, 09:00"),
            new Run("Sun 29 Mar 2026, 01:00", "Sun 29 Mar 2026, 09:00"),
            new Run("Mon 30 Mar 2026, 02:00", "Mon 30 Mar 2026, 09:00"));
    assertThat(preview.note()).contains("UTC+09:00");
  }

  @Test
  void withoutTheGatewaysZoneOnlyOneClockIsKnown() {
    assertThat(SchedulePreview.of(new Schedule.Cron("0 9 * * *"), NOW, Optional.empty()).runs())
        .startsWith(new Run("unknown", "Sat 28 Mar 2026, 09:00"));
    assertThat(
            SchedulePreview.of(new Schedule.Every(Duration.ofHours(1)), NOW, Optional.empty())
                .runs())
        .startsWith(new Run("Fri 27 Mar 2026, 13:00", "unknown"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 9 30 2 *", "a b c d e", "0 9 * * 5-5"})
  void aScheduleWithNoSureRunShowsNone(String expression) {
    assertThat(SchedulePreview.of(new Schedule.Cron(expression), NOW, Optional.empty()).runs())
        .isEmpty();
  }
}
