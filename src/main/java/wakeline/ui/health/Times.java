package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import wakeline.loop.Durations;

/** Times as the pane writes them. Dates are in this computer's zone. */
final class Times {
  private Times() {}

  /** Seconds are left out after the first minute, where they would only flicker. */
  static String length(Duration length) {
    return Durations.inWords(
        length.toMinutes() > 0 ? length.truncatedTo(ChronoUnit.MINUTES) : length);
  }

  static String ago(Instant then, Instant now) {
    return length(Duration.between(then, now)) + " ago";
  }

  static String date(Instant time) {
    return format("EEE d MMM, HH:mm", time);
  }

  static String format(String pattern, Instant time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)
        .format(time.atZone(ZoneId.systemDefault()));
  }

  /** As in "1 time" and "3 times". */
  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
