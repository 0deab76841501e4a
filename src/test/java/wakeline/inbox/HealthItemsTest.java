package wakeline.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.loop.FakeLoop;

class HealthItemsTest {
  private final FakeLoop loop = new FakeLoop();
  private final Inbox inbox = new Inbox(loop, new MemoryInboxStore());
  private final HealthItems items = new HealthItems(inbox);

  @Test
  void anAlarmGoesWhenItEndsButACrashStays() {
    List<Alarm> active = List.of(alarm(HealthLevel.WEDGED), alarm(HealthLevel.CRASHED));
    active.forEach(alarm -> items.announce(alarm, active));

    items.keepOnly(List.of());

    assertThat(inbox.items().get())
        .extracting(it -> it.summary().headline())
        .containsExactly("CRASHED");
  }

  @Test
  void aDismissedFailureComesBackOnlyWithAnotherFailedRun() {
    items.updateJobs(failedAt(1));
    inbox.dismiss(inbox.items().get());
    loop.settle();

    items.updateJobs(failedAt(1));
    assertThat(inbox.items().get()).isEmpty();

    items.updateJobs(failedAt(2));
    assertThat(inbox.items().get())
        .extracting(it -> it.summary().text())
        .containsExactly("“Backup”: The disk is full.");
  }

  @Test
  void aMissedRunStaysAfterItsAlarmHasEnded() {
    var missed =
        new Alarm(Component.SCHEDULER, HealthLevel.DEGRADED, "Missed", "", "", Instant.EPOCH);
    items.announce(missed, List.of(missed));

    items.keepOnly(List.of());

    assertThat(inbox.items().get())
        .extracting(it -> it.summary().headline())
        .containsExactly("Missed");
  }

  private static Alarm alarm(HealthLevel level) {
    return new Alarm(Component.GATEWAY_LOOP, level, level.name(), "", "", Instant.EPOCH);
  }

  private static CronReport failedAt(int hour) {
    var ranAt = OffsetDateTime.of(2026, 1, 1, hour, 0, 0, 0, ZoneOffset.UTC);
    var job =
        new CronJob(
            "1",
            "Backup",
            null,
            "",
            "",
            false,
            CronJob.State.ACTIVE,
            null,
            ranAt,
            null,
            "The disk is full.",
            List.of(),
            false);
    return new CronReport(
        List.of(new JobReport(job, JobReport.Status.NONE_MISSED, List.of(), "")),
        ranAt.toInstant(),
        "",
        true,
        HealthLevel.RUNNING);
  }
}
