package wakeline.health.cron;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.cron.JobReport.Status;

/** Times are a Berlin server's wall clock in 2026, unless a test names another zone. */
class CronCheckerTest {
  private ZoneId zone = ZoneId.of("Europe/Berlin");
  private Schedule schedule = new Schedule.Cron("0 9 * * *");
  private CronJob.State state = CronJob.State.ACTIVE;
  private final List<JobRun> runs = new ArrayList<>();
  private boolean runsListed = true;
  private Instant created = at("06-01T12:00");
  private Instant next;
  private String unreadable = "";
  private Map<String, JobScheduleHistory> kept = Map.of();

  private final CronChecker check =
      new CronChecker(
          this::jobs,
          new JobNoteStore() {
            @Override
            public Map<String, JobScheduleHistory> load() {
              return kept;
            }

            @Override
            public void save(Map<String, JobScheduleHistory> notes) {
              kept = notes;
            }
          });

  @Test
  void aWeeklyRunIsMissedThoughTheNextDateMovedOn() {
    schedule = new Schedule.Cron("0 9 * * 1");
    ran("06-08T09:00", "06-15T09:00");
    next = at("06-29T09:00");

    assertThat(check("06-22T09:02").missed()).isEmpty();
    JobReport report = check("06-22T09:04");
    assertThat(report.missed()).containsExactly(at("06-22T09:00"));
    assertThat(report.status()).isEqualTo(Status.SKIPPED);
    assertThat(report.caveat()).contains("paused");
  }

  @Test
  void theTimeOfTheLastRunIsEnoughToFindASkip() {
    runsListed = false;
    ran("06-02T09:00", "06-03T09:00");
    next = at("06-05T09:00");
    assertThat(check("06-04T12:00").missed()).containsExactly(at("06-04T09:00"));
  }

  @Test
  void aJobThatNeverRanIsJudgedFromItsCreation() {
    next = at("06-04T09:00");
    assertThat(check("06-03T12:00").missed()).containsExactly(at("06-02T09:00"), at("06-03T09:00"));
  }

  @Test
  void aLateFirstRunDoesNotWipeOutTheMissesBeforeIt() {
    next = at("06-02T09:00");
    check("06-01T13:00");
    ran("06-04T10:15");
    next = at("06-05T09:00");
    assertThat(check("06-04T11:00").missed()).containsExactly(at("06-02T09:00"), at("06-03T09:00"));

    kept = Map.of();
    assertThat(check("06-04T11:00").caveat()).as("at a first look").contains("does not check them");
  }

  @Test
  void oneLateRunDoesNotMakeUpForAWeekend() {
    ran("06-04T09:00", "06-05T09:00", "06-08T10:15");
    next = at("06-09T09:00");
    JobReport monday = check("06-08T11:00");
    assertThat(monday.missed()).containsExactly(at("06-06T09:00"), at("06-07T09:00"));
    assertThat(monday.needsAttention()).isTrue();

    ran("06-09T09:00");
    next = at("06-10T09:00");
    assertThat(check("06-09T11:00").status()).isEqualTo(Status.RECOVERED);

    ran("06-10T09:00", "06-11T09:00", "06-12T09:00", "06-13T09:00", "06-14T09:00", "06-15T09:00");
    next = at("06-16T09:00");
    assertThat(check("06-15T11:00").status()).isEqualTo(Status.NONE_MISSED);
  }

  @Test
  void aDeadSchedulerLeavesEveryDueTimeSinceTheNextDate() {
    schedule = new Schedule.Every(ofMinutes(30));
    next = at("06-01T12:30");
    JobReport report = check("06-01T13:40");
    assertThat(report.status()).isEqualTo(Status.OVERDUE);
    assertThat(report.missed())
        .containsExactly(at("06-01T12:30"), at("06-01T13:00"), at("06-01T13:30"));
    assertThat(report.caveat()).isEmpty();
  }

  @Test
  void theCountOfAYearsMinutesIsCut() {
    schedule = new Schedule.Cron("* * * * *");
    next = at("06-01T12:01");
    assertThat(check("12-31T12:00").missedInWords()).isEqualTo("1000 runs or more");
  }

  @Test
  void aOneOffJobIsMissedOnlyIfItHasNotBegun() {
    schedule = new Schedule.Once(Optional.empty());
    next = at("06-02T09:00");
    assertThat(check("06-02T09:02").missed()).isEmpty();
    assertThat(check("06-02T10:00").missed()).containsExactly(next);
    runs.add(new JobRun(next, null));
    assertThat(check("06-02T10:00").missed()).isEmpty();
  }

  @Test
  void aPausedJobRaisesNothingNorDoesItOnceResumed() {
    ran("06-02T09:00", "06-03T09:00");
    next = at("06-04T09:00");
    state = CronJob.State.PAUSED;
    assertThat(check("06-06T12:00").missed()).isEmpty();

    // Later Hermes keeps the old date on a resume, until its next tick.
    state = CronJob.State.ACTIVE;
    assertThat(check("06-08T12:00").missed()).isEmpty();
    next = at("06-09T09:00");
    assertThat(check("06-08T12:05").missed()).isEmpty();

    next = at("06-10T09:00");
    assertThat(check("06-09T12:00").missed()).containsExactly(at("06-09T09:00"));
  }

  @Test
  void anEditBetweenTwoChecksRaisesNothing() {
    schedule = new Schedule.Cron("0 9 * * 1-5");
    ran("06-04T09:00", "06-05T09:00");
    next = at("06-08T09:00");
    check("06-05T12:00");
    schedule = new Schedule.Cron("0 9 * * *");
    assertThat(check("06-07T12:00").missed()).isEmpty();
  }

  @Test
  void anEditBeforeTheFirstCheckIsACaveatUntilARunIsDueAfterIt() {
    ran("06-02T09:00", "06-03T09:00");
    schedule = new Schedule.Cron("0 * * * *");
    next = at("06-03T16:00");
    JobReport first = check("06-03T15:30");
    assertThat(first.missed()).isEmpty();
    assertThat(first.caveat()).contains("do not fit this schedule");

    next = at("06-03T17:00");
    assertThat(check("06-03T16:30").missed()).containsExactly(at("06-03T16:00"));
  }

  @Test
  void aMoveToAnotherZoneIsAnEdit() {
    ran("06-02T09:00", "06-03T09:00");
    next = at("06-04T09:00");
    check("06-03T12:00");
    zone = ZoneId.of("America/New_York");
    ran("06-04T09:00");
    next = at("06-05T09:00");
    assertThat(check("06-04T12:00").missed()).isEmpty();
  }

  @Test
  void lateTicksMissNothing() {
    schedule = new Schedule.Cron("* * * * *");
    ran("06-01T12:01:50", "06-01T12:02:55", "06-01T12:04:02", "06-01T12:05:05");
    next = at("06-01T12:06");
    assertThat(check("06-01T12:07:30").missed()).isEmpty();
  }

  @Test
  void timesThatFallInsideALongRunAreNotMissed() {
    schedule = new Schedule.Cron("*/5 * * * *");
    ran("06-01T12:05");
    runs.add(new JobRun(at("06-01T12:10"), at("06-01T12:52")));
    runs.add(new JobRun(at("06-01T12:55"), null));
    next = at("06-01T13:35");
    assertThat(check("06-01T13:31").missed()).isEmpty();

    next = at("06-01T13:10");
    assertThat(check("06-01T13:31").status())
        .as("a run that died with its gateway")
        .isEqualTo(Status.OVERDUE);
  }

  @Test
  void theScheduleIsReadOnTheServersClock() {
    zone = ZoneId.of("Asia/Kolkata");
    ran("06-02T09:00", "06-03T09:00");
    next = at("06-05T09:00");
    assertThat(check("06-04T12:00").missed())
        .containsExactly(Instant.parse("2026-06-04T03:30:00Z"));
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 03-29",
    "Europe/Berlin, 10-25",
    "America/New_York, 03-08",
    "America/New_York, 11-01",
    "Australia/Lord_Howe, 04-05"
  })
  void aChangeOfClocksRaisesNothingAndHidesNoLaterSkip(ZoneId server, String day) {
    zone = server;
    LocalDateTime change = LocalDateTime.parse("2026-" + day + "T00:00");
    created = change.minusDays(3).atZone(zone).toInstant();
    for (int minute : List.of(90, 150, 540, 1410)) {
      schedule = new Schedule.Cron(minute % 60 + " " + minute / 60 + " * * *");
      runs.clear();
      kept = Map.of();
      for (int days = -3; days <= 2; days++) {
        Instant due = change.plusDays(days).plusMinutes(minute).atZone(zone).toInstant();
        runs.add(new JobRun(due, due.plusSeconds(20)));
        next = change.plusDays(days + 1).plusMinutes(minute).atZone(zone).toInstant();
        for (Instant now = due.plusSeconds(60); now.isBefore(next); now = now.plusSeconds(6000)) {
          assertThat(check.check(now).alarms()).as("%s at %s", schedule, now).isEmpty();
        }
      }
      Instant skipped = next;
      next = skipped.plus(Duration.ofDays(1));
      assertThat(check.check(skipped.plusSeconds(300)).jobs().getFirst().missed())
          .containsExactly(skipped);
    }
  }

  @Test
  void theRepeatedHourMayGoWithoutRuns() {
    schedule = new Schedule.Cron("*/30 * * * *");
    ran("10-25T01:30", "10-25T02:00", "10-25T02:30", "10-25T03:00");
    next = at("10-25T03:30");
    assertThat(check("10-25T03:10").missed()).isEmpty();
  }

  @Test
  void aDismissedMissStaysDismissedAndTheNextIsRaised() {
    ran("06-02T09:00", "06-03T09:00");
    next = at("06-05T09:00");
    check("06-04T12:00");
    check.dismiss("job");
    assertThat(check.report().get().alarms()).isEmpty();

    next = at("06-06T09:00");
    assertThat(check("06-05T12:00").missed()).containsExactly(at("06-05T09:00"));
  }

  @Test
  void anExpressionThatCannotBeReadIsSaidAndStillGoesOverdue() {
    schedule = new Schedule.Cron("0 9 * * * 30");
    next = at("06-04T09:00");
    assertThat(check("06-03T12:00").caveat()).contains("cannot work out this schedule");
    assertThat(check("06-04T12:00").status()).isEqualTo(Status.OVERDUE);
  }

  @Test
  void aMissDegradesATickingSchedulerAndUnreadableJobsBlindIt() {
    next = at("06-02T09:00");
    assertThat(schedulerAt("06-02T08:00").level()).isEqualTo(HealthLevel.RUNNING);

    ComponentStatus missed = schedulerAt("06-02T11:00");
    assertThat(missed.level()).isEqualTo(HealthLevel.DEGRADED);
    assertThat(missed.summary()).isEqualTo("“Briefing” missed 1 run, due 2 h ago.");

    unreadable = "Permission was denied.";
    ComponentStatus blind = schedulerAt("06-02T11:01");
    assertThat(blind.isBlind()).isTrue();
    assertThat(blind.summary()).contains(unreadable);
    assertThat(check.report().get().jobs()).hasSize(1);
  }

  @Test
  void aServerWithNoListOfJobsIsNotBlind() {
    var ticking =
        new ComponentStatus(Component.SCHEDULER, HealthLevel.RUNNING, "It ticks.", List.of(), "");
    var report =
        new HealthReport(created, List.of(ticking), List.of(), ProcessInfo.UNKNOWN, List.of());
    CronSource none =
        () -> {
          throw new JobsNotOfferedException();
        };
    ComponentStatus row =
        new CronHealthSource(() -> report, new CronChecker(none, JobNoteStore.NONE))
            .check()
            .status(Component.SCHEDULER);
    assertThat(row.level()).isEqualTo(HealthLevel.RUNNING);
    assertThat(row.evidence().getFirst().text()).contains("does not list its jobs");
  }

  @Test
  void theJobsOfAServerThatDoesNotAnswerAreNotAwaited() {
    new CronHealthSource(() -> HealthReport.blind(created, "No answer.", ""), check).check();
    assertThat(check.report().get().seenAt()).isNull();
    assertThat(check.report().get().error()).isEqualTo("The chat server does not answer.");
  }

  private ComponentStatus schedulerAt(String time) {
    var ticking =
        new ComponentStatus(Component.SCHEDULER, HealthLevel.RUNNING, "It ticks.", List.of(), "");
    var report =
        new HealthReport(at(time), List.of(ticking), List.of(), ProcessInfo.UNKNOWN, List.of());
    return new CronHealthSource(() -> report, check).check().status(Component.SCHEDULER);
  }

  private List<CronJob> jobs() throws IOException {
    if (!unreadable.isEmpty()) {
      throw new IOException(unreadable);
    }
    var lastEnd = runs.reversed().stream().map(JobRun::end).filter(end -> end != null).findFirst();
    return List.of(
        new CronJob(
            "job",
            "Briefing",
            schedule,
            schedule.toString(),
            "",
            false,
            state,
            created.atZone(zone).toOffsetDateTime(),
            lastEnd.map(end -> end.atZone(zone).toOffsetDateTime()).orElse(null),
            next,
            "",
            runsListed ? runs : List.of(),
            !runsListed));
  }

  private void ran(String... starts) {
    for (String start : starts) {
      runs.add(new JobRun(at(start), at(start).plusSeconds(2)));
    }
  }

  private JobReport check(String time) {
    return check.check(at(time)).jobs().getFirst();
  }

  private Instant at(String time) {
    return LocalDateTime.parse("2026-" + time).atZone(zone).toInstant();
  }
}
