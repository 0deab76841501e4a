package wakeline.loop;

import java.time.Duration;

/** Compares and formats durations. */
public final class Durations {
  private Durations() {}

  public static Duration max(Duration a, Duration b) {
    return a.compareTo(b) >= 0 ? a : b;
  }

  public static Duration min(Duration a, Duration b) {
    return a.compareTo(b) <= 0 ? a : b;
  }

  public static boolean reached(Duration now, Duration deadline) {
    return now.compareTo(deadline) >= 0;
  }

  /** Returns the two largest units, rounded down, as in "45 s", "2 min 5 s" and "3 d 4 h". */
  public static String format(Duration length) {
    Duration time = max(length, Duration.ZERO);
    if (time.toDays() > 0) {
      return pair(time.toDays(), "d", time.toHoursPart(), "h");
    }
    if (time.toHours() > 0) {
      return pair(time.toHours(), "h", time.toMinutesPart(), "min");
    }
    if (time.toMinutes() > 0) {
      return pair(time.toMinutes(), "min", time.toSecondsPart(), "s");
    }
    return time.toSeconds() + " s";
  }

  private static String pair(long large, String largeUnit, int small, String smallUnit) {
    return large + " " + largeUnit + (small == 0 ? "" : " " + small + " " + smallUnit);
  }
}
