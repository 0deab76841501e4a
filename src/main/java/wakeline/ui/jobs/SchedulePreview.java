package wakeline.ui.jobs;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import wakeline.health.cron.Schedule;
import wakeline.health.cron.UpcomingRuns;
import wakeline.job.JobWords;

/**
 * The next runs of a schedule that is being typed, on each clock that is known.
 *
 * @param note says what the times rest on, or why there are none
 */
record SchedulePreview(List<Column> columns, String note) {
  private static final int COUNT = 5;
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("EEE d MMM uuuu, HH:mm", Locale.ENGLISH);

  record Column(String title, List<String> times) {}

  /**
   * The gateway's zone is a fixed offset unless the job names one, and empty if nothing shows it.
   */
  static SchedulePreview of(Schedule schedule, ZonedDateTime now, Optional<ZoneId> gatewayZone) {
    ZoneId zone = gatewayZone.orElse(now.getZone());
    List<Instant> runs = UpcomingRuns.after(now.toInstant(), schedule, zone, COUNT);
    if (runs.isEmpty()) {
      return new SchedulePreview(
          List.of(),
          "Wakeline finds no run for this schedule. The gateway checks it when you save.");
    }
    Column here = column("Next runs, your time", runs, now.getZone());
    Column there = column("Next runs, the gateway's time", runs, zone);
    if (gatewayZone.isPresent()) {
      return new SchedulePreview(List.of(here, there), describe(zone));
    }
    // Only a cron expression is read on the gateway's clock.
    return new SchedulePreview(
        List.of(schedule instanceof Schedule.Cron ? there : here),
        "The gateway's time zone is unknown until it has a job. It may not be yours.");
  }

  private static Column column(String title, List<Instant> runs, ZoneId zone) {
    return new Column(title, runs.stream().map(at -> FORMAT.format(at.atZone(zone))).toList());
  }

  private static String describe(ZoneId zone) {
    return zone instanceof ZoneOffset
        ? "The gateway's clock was at "
            + JobWords.zone(zone)
            + " when it last made or ran a job. Summer time there can move that."
        : "This job keeps the time of " + JobWords.zone(zone) + ".";
  }
}
