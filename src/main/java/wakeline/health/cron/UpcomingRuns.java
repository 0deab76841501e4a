package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out when a schedule will run, if each run takes no time. */
public final class UpcomingRuns {
  private UpcomingRuns() {}

  /**
   * Returns the first runs after a time, or none if Wakeline cannot read the schedule.
   *
   * @param zone the gateway's, which applies unless the schedule has its own
   */
  public static List<Instant> after(Instant time, Schedule schedule, ZoneId zone, int count) {
    Stream<Instant> runs =
        switch (schedule) {
          case Schedule.Every(Duration interval) ->
              Timetable.every(interval, zone).between(time, Instant.MAX);
          case Schedule.Cron cron ->
              CronExpression.parse(cron.expression()).stream()
                  .flatMap(
                      it ->
                          Timetable.of(it, cron.zone().orElse(zone))
                              .between(time, Instant.MAX)
                              .limit(count));
          case Schedule.Once(Optional<Instant> at) -> at.stream().filter(time::isBefore);
          case Schedule.Other _ -> Stream.empty();
        };
    return runs.limit(count).toList();
  }
}
