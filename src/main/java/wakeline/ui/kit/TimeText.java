package wakeline.ui.kit;

import java.time.Duration;
import java.time.Instant;
import java.time.Year;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import wakeline.loop.Durations;

/** Formats times for the panes. Dates are in this computer's zone. */
public final class TimeText {
  private TimeText() {}

  /** Seconds are left out after the first minute, where they would only flicker. */
  public static String duration(Duration duration) {
    return Durations.format(
        duration.toMinutes() > 0 ? duration.truncatedTo(ChronoUnit.MINUTES) : duration);
  }

  public static String ago(Instant time, Instant now) {
    return duration(Duration.between(time, now)) + " ago";
  }

  public static String date(Instant time) {
    return format("EEE d MMM, HH:mm", time);
  }

  /** The date is always there, so that the text stays true after midnight. */
  public static String ofMessage(Instant time) {
    boolean thisYear =
        time.atZone(ZoneId.systemDefault()).getYear()
            == Year.now(ZoneId.systemDefault()).getValue();
    return format(thisYear ? "d MMM, HH:mm" : "d MMM yyyy, HH:mm", time);
  }

  public static String format(String pattern, Instant time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(time.atZone(ZoneId.systemDefault()));
  }
}
