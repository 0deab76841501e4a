package wakeline.ui.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Life;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.cron.CronCheck;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronWitness;
import wakeline.health.cron.JobNotes;
import wakeline.health.cron.Schedule;

class JobRowTest {
  private static final Instant NOW = Instant.parse("2026-06-10T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "RUNNING, 600, On schedule",
    "RUNNING, -120, Due",
    "STOPPED, -120, Scheduler is down",
    "STOPPED, 600, Scheduler is down",
    "WEDGED, 600, Scheduler is down",
    "UNKNOWN, 600, Scheduled"
  })
  void aJobIsOnScheduleOnlyWhileItsSchedulerRunsAndItsDateIsAhead(
      Verdict scheduler, int dueInSeconds, String word) {
    Instant next = NOW.plusSeconds(dueInSeconds);
    var job =
        new CronJob(
            "a",
            "Backup",
            new Schedule.Every(Duration.ofHours(1)),
            "every 60m",
            "",
            CronJob.State.ACTIVE,
            null,
            next.minusSeconds(3600).atOffset(ZoneOffset.UTC),
            next,
            "",
            List.of(),
            false);
    var row = new Row(Part.SCHEDULER, scheduler, "", List.of(), "");
    var cron = new CronCheck(() -> List.of(job), JobNotes.NONE);

    new CronWitness(() -> new Report(NOW, List.of(row), List.of(), Life.UNKNOWN, List.of()), cron)
        .look();

    assertThat(JobRow.of(cron.report().get()).getFirst().badge().text()).isEqualTo(word);
  }
}
