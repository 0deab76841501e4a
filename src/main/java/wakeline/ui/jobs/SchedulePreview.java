package wakeline.ui.jobs;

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
 * The next runs of a schedule that is being typed. A time that cannot be known is "unknown".
 *
 * @param note says what the times rest on, or why there are none
 */
record SchedulePreview(List<Run> runs, String note) {
  private static final int COUNT = 5;
  private static final String UNKNOWN = "unknown";
  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("EEE d MMM uuuu, HH:mm", Locale.ENGLISH);

  record Run(String here, String onGateway) {}

  /**
   * The gateway's zone is a fixed offset unless the job names one, and empty if nothing shows it.
   */
  static SchedulePreview of(Schedule schedule, ZonedDateTime now, Optional<ZoneId> gatewayZone) {
    boolean onGatewayClock = schedule instanceof Schedule.Cron;
    ZoneId zone = gatewayZone.orElse(now.getZone());
    boolean known = gatewayZone.isPresent();
    List<Run> runs =
        UpcomingRuns.after(now.toInstant(), schedule, zone, COUNT).stream()
            .map(
                at ->
                    new Run(
                        known || !onGatewayClock
                            ? FORMAT.format(at.atZone(now.getZone()))
                            : UNKNOWN,
                        known || onGatewayClock ? FORMAT.format(at.atZone(zone)) : UNKNOWN))
            .toList();
    if (runs.isEmpty()) {
      return new SchedulePreview(
          runs, "Wakeline finds no run for this schedule. The gateway checks it when you save.");
    }
    return new SchedulePreview(
        runs,
        gatewayZone
            .map(SchedulePreview::describe)
            .orElse("The gateway shows its time zone only once it has a job."));
  }

  private static String describe(ZoneId zone) {
    return zone instanceof ZoneOffset
        ? "The gateway's clock was at "
            + JobWords.zone(zone)
            + " when it last made or ran a job. Summer time there can move that."
        : "This job keeps the time of " + JobWords.zone(zone) + ".";
  }
}
