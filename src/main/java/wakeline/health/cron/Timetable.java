package wakeline.health.cron;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The times at which a repeating job is due, if its server is in one particular zone. */
final class Timetable {
  /** Hermes's versions differ on the hour that a change of clocks drops or repeats. */
  private static final Duration CLOCK_CHANGE_MARGIN = Duration.ofHours(2);

  private final ZoneId zone;
  private final Function<Instant, Optional<Instant>> next;

  private Timetable(ZoneId zone, Function<Instant, Optional<Instant>> next) {
    this.zone = zone;
    this.next = next;
  }

  static Timetable every(Duration interval, ZoneId zone) {
    return new Timetable(zone, time -> Optional.of(time.plus(interval)));
  }

  static Timetable of(CronExpression expression, ZoneId zone) {
    return new Timetable(
        zone,
        time ->
            expression
                .after(LocalDateTime.ofInstant(time, zone))
                .map(wall -> wall.atZone(zone))
                .map(due -> due.toInstant().isAfter(time) ? due : due.withLaterOffsetAtOverlap())
                .map(Instant::from));
  }

  /**
   * Returns the due times of a job whose run ended at the first time, up to and including the
   * second.
   */
  Stream<Instant> between(Instant end, Instant limit) {
    return Stream.iterate(
            next.apply(end),
            due -> due.filter(time -> !time.isAfter(limit)).isPresent(),
            due -> due.flatMap(next))
        .map(Optional::orElseThrow);
  }

  boolean isNearClockChange(Instant time) {
    ZoneOffsetTransition change = zone.getRules().nextTransition(time.minus(CLOCK_CHANGE_MARGIN));
    return change != null && change.getInstant().isBefore(time.plus(CLOCK_CHANGE_MARGIN));
  }
}
