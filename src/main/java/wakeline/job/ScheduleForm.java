package wakeline.job;

import static java.time.format.ResolverStyle.STRICT;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.TextStyle;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import wakeline.health.cron.Schedule;

/**
 * A schedule as the user types it.
 *
 * @param text a time of day, an interval, a date or a cron expression, by the kind
 * @param days matter only for {@link Kind#DAILY}
 */
public record ScheduleForm(Kind kind, String text, Set<DayOfWeek> days) {
  public static final Set<DayOfWeek> ALL_DAYS = Set.of(DayOfWeek.values());

  private static final Pattern DAILY =
      Pattern.compile("([0-5]?\\d) ([01]?\\d|2[0-3]) \\* \\* (\\*|[0-7](?:[-,][0-7])*+)");
  private static final Pattern INTERVAL =
      Pattern.compile("(?i)(\\d{1,4}) ?(m|mins?|minutes?|h|hours?|d|days?)");
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("H:mm", Locale.ROOT).withResolverStyle(STRICT);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd H:mm", Locale.ROOT).withResolverStyle(STRICT);

  public enum Kind {
    DAILY,
    INTERVAL,
    ONCE,
    CRON
  }

  /** The zone is the user's, in which a single run is typed. */
  public static ScheduleForm of(Schedule schedule, ZoneId zone) {
    return switch (schedule) {
      case Schedule.Cron cron -> ofCron(cron.expression());
      case Schedule.Every(Duration interval) ->
          new ScheduleForm(Kind.INTERVAL, intervalText(interval.toMinutes()), ALL_DAYS);
      case Schedule.Once(Optional<Instant> at) ->
          new ScheduleForm(Kind.ONCE, at.map(DATE.withZone(zone)::format).orElse(""), ALL_DAYS);
      case Schedule.Other _ -> new ScheduleForm(Kind.CRON, "", ALL_DAYS);
    };
  }

  private static ScheduleForm ofCron(String expression) {
    Matcher daily = DAILY.matcher(expression);
    Set<DayOfWeek> days = daily.matches() ? days(daily.group(3)) : Set.of();
    return days.isEmpty()
        ? new ScheduleForm(Kind.CRON, expression, ALL_DAYS)
        : new ScheduleForm(
            Kind.DAILY,
            TIME.format(
                LocalTime.of(Integer.parseInt(daily.group(2)), Integer.parseInt(daily.group(1)))),
            days);
  }

  /** Returns no day for a range that cron libraries read differently. */
  private static Set<DayOfWeek> days(String field) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : field.replace("*", "1-7").split(",", -1)) {
      int first = range.charAt(0) - '0';
      int last = range.charAt(range.length() - 1) - '0';
      if (range.length() > 3 || (range.length() == 3 && (first >= last || last - first == 7))) {
        return Set.of();
      }
      IntStream.rangeClosed(first, last).mapToObj(DayOfWeek.SUNDAY::plus).forEach(days::add);
    }
    return days;
  }

  private static String intervalText(long minutes) {
    if (minutes % 60 != 0) {
      return minutes + " min";
    }
    return minutes % (24 * 60) == 0 ? minutes / (24 * 60) + " d" : minutes / 60 + " h";
  }

  /**
   * Returns the schedule that was typed.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public Schedule parse(ZonedDateTime now) {
    String typed = text.replaceAll("(?U)\\s+", " ").strip();
    return switch (kind) {
      case DAILY -> parseDaily(typed);
      case INTERVAL -> parseInterval(typed);
      case ONCE -> parseOnce(typed, now);
      case CRON -> {
        require(
            typed.matches("[^ ]+( [^ ]+){4}"),
            "Type five fields: minute, hour, day, month and weekday, as in 0 9 1 * *.");
        yield new Schedule.Cron(typed);
      }
    };
  }

  private Schedule parseDaily(String typed) {
    require(!days.isEmpty(), "Choose at least one day.");
    String weekdays =
        days.equals(ALL_DAYS)
            ? "*"
            : days.stream()
                .map(day -> Integer.toString(day.getValue() % 7))
                .sorted()
                .collect(Collectors.joining(","));
    try {
      LocalTime time = LocalTime.parse(typed, TIME);
      return new Schedule.Cron(time.getMinute() + " " + time.getHour() + " * * " + weekdays);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "Type a time on the 24-hour clock, as in 8:30 or 17:00.", e);
    }
  }

  private static Schedule parseInterval(String typed) {
    Matcher interval = INTERVAL.matcher(typed);
    require(
        interval.matches() && Long.parseLong(interval.group(1)) > 0,
        "Type a whole number from 1 to 9999 and a unit, as in 30 min, 2 h or 1 d.");
    ChronoUnit unit =
        switch (Character.toLowerCase(interval.group(2).charAt(0))) {
          case 'm' -> ChronoUnit.MINUTES;
          case 'h' -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return new Schedule.Every(Duration.of(Long.parseLong(interval.group(1)), unit));
  }

  private static Schedule parseOnce(String typed, ZonedDateTime now) {
    try {
      ZonedDateTime at = LocalDateTime.parse(typed, DATE).atZone(now.getZone());
      require(at.isAfter(now), "That time has passed.");
      return new Schedule.Once(Optional.of(at.toInstant()));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "Type a date and a time, as in " + DATE.format(now.plusDays(1)) + ".", e);
    }
  }

  private static void require(boolean holds, String advice) {
    if (!holds) {
      throw new IllegalArgumentException(advice);
    }
  }

  /** Returns words such as "Weekdays at 8:30". */
  public String describe() {
    return switch (kind) {
      case DAILY -> describeDays() + " at " + text;
      case INTERVAL -> "Every " + text;
      case ONCE -> "Once";
      case CRON -> "Cron " + text;
    };
  }

  private String describeDays() {
    if (days.equals(ALL_DAYS)) {
      return "Every day";
    }
    if (days.equals(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY))) {
      return "Weekdays";
    }
    TextStyle style = days.size() == 1 ? TextStyle.FULL : TextStyle.SHORT;
    return days.stream()
        .sorted()
        .map(day -> day.getDisplayName(style, Locale.ENGLISH))
        .collect(Collectors.joining(", ", "Every ", ""));
  }
}
