package wakeline.inbox;

import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.cron.CronJob;
import wakeline.health.cron.CronReport;
import wakeline.health.cron.JobReport;
import wakeline.inbox.InboxItem.Kind;
import wakeline.inbox.InboxItem.Level;
import wakeline.inbox.InboxItem.Summary;

/** Keeps an item for each alarm, missed runs among them, and for each job whose run has failed. */
record HealthItems(Inbox inbox) {
  /** An item with this prefix goes when its alarm ends. */
  private static final String WHILE_ACTIVE = "alarm ";

  static final String JOB_FAILURE = "job-failure ";
  static final String JOB_FAILED = "A job failed";

  /** A crash, a kill or a missed run still matters after its alarm has ended. */
  void announce(Alarm alarm, List<Alarm> active) {
    boolean passes =
        active.stream().map(Alarm::title).anyMatch(alarm.title()::equals)
            && alarm.level() != HealthLevel.CRASHED
            && alarm.level() != HealthLevel.WATCHDOG_KILLED
            && !(alarm.component() == Component.SCHEDULER && alarm.level() == HealthLevel.DEGRADED);
    String key = (passes ? WHILE_ACTIVE : "event ") + alarm.title();
    inbox.announce(new InboxItem(key, Kind.ALARM, alarm.since(), summary(alarm), Optional.empty()));
  }

  void keepOnly(List<Alarm> active) {
    Set<String> keys =
        active.stream().map(it -> WHILE_ACTIVE + it.title()).collect(Collectors.toSet());
    inbox.removeIf(it -> it.key().startsWith(WHILE_ACTIVE) && !keys.contains(it.key()));
  }

  private static Summary summary(Alarm alarm) {
    return new Summary(Level.BAD, alarm.title(), alarm.text());
  }

  /** A failure stays after a later run has worked, because the user may not have seen it. */
  void updateJobs(CronReport report) {
    for (JobReport each : report.jobs()) {
      CronJob job = each.job();
      OffsetDateTime ranAt = job.lastRunAt();
      if (ranAt == null || job.failure().isEmpty()) {
        continue;
      }
      Summary summary = jobFailure(job, job.failure());
      var item =
          new InboxItem(
              JOB_FAILURE + job.id(),
              Kind.JOB,
              ranAt.toInstant().truncatedTo(ChronoUnit.MILLIS),
              summary,
              Optional.empty());
      Optional<InboxItem> before = inbox.find(item.key());
      if (before.map(InboxItem::summary).equals(Optional.of(summary))) {
        inbox.put(item);
      } else {
        inbox.announce(item);
      }
    }
  }

  static Summary jobFailure(CronJob job, String reason) {
    return new Summary(Level.BAD, JOB_FAILED, aboutJob(job, reason));
  }

  static String aboutJob(CronJob job, String text) {
    return ReplyItems.start("“" + job.name() + "”: " + text);
  }
}
