package wakeline.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.cron.CronChecker;
import wakeline.health.cron.CronHealthSource;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobNoteStore;
import wakeline.health.cron.Schedule;

class JobRowTest {
  private static final Instant NOW = Instant.parse("2026-06-10T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "RUNNING, 600, On schedule",
    "RUNNING, -120, Due",
    "STOPPED, -120, Not running",
    "STOPPED, 600, Not running",
    "WEDGED, 600, Not running",
    "UNKNOWN, 600, Scheduled"
  })
  void aJobIsOnScheduleOnlyWhileItsSchedulerRunsAndItsDateIsAhead(
      HealthLevel scheduler, int dueInSeconds, String word) {
    CronReport report = report(scheduler, NOW.plusSeconds(dueInSeconds));

    assertThat(JobRow.of(report).getFirst().badge().text()).isEqualTo(word);
  }

  @Test
  void aJobHasRunOnceItsLastRunMovesOrItIsGone() {
    CronReport before = report(HealthLevel.RUNNING, NOW);
    JobRow job = JobRow.of(before).getFirst();

    assertThat(job.hasRunSince(before)).isFalse();
    assertThat(job.hasRunSince(report(HealthLevel.RUNNING, NOW.plusSeconds(3600)))).isTrue();
    assertThat(job.hasRunSince(new CronReport(List.of(), NOW, "", true, HealthLevel.RUNNING)))
        .isTrue();
  }

  private static CronReport report(HealthLevel scheduler, Instant next) {
    var job =
        new CronJob(
            "a",
            "Backup",
            new Schedule.Every(Duration.ofHours(1)),
            "every 60m",
            "",
            false,
            CronJob.State.ACTIVE,
            null,
            next.minusSeconds(3600).atOffset(ZoneOffset.UTC),
            next,
            "",
            List.of(),
            false);
    var row = new ComponentStatus(Component.SCHEDULER, scheduler, "", List.of(), "");
    var cron = new CronChecker(() -> List.of(job), JobNoteStore.NONE);

    new CronHealthSource(
            () -> new HealthReport(NOW, List.of(row), List.of(), ProcessInfo.UNKNOWN, List.of()),
            cron)
        .check();
    return cron.report().get();
  }
}
