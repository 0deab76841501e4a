package wakeline.benchmark.thinlink;

import java.time.Duration;
import java.util.Locale;

/**
 * One row of the table.
 *
 * @param goal empty for a figure that only explains another
 */
record Figure(String title, String measured, String goal, boolean met) {
  static Figure withoutGoal(String title, String measured) {
    return new Figure(title, measured, "", true);
  }

  static Figure bytes(String title, long bytes, long max) {
    return new Figure(title, size(bytes), size(max), bytes <= max);
  }

  static Figure time(String title, Duration time, Duration max) {
    return new Figure(title, seconds(time), seconds(max), time.compareTo(max) <= 0);
  }

  /** Adds a detail to what was measured. */
  Figure with(String detail) {
    return new Figure(title, measured + " (" + detail + ")", goal, met);
  }

  String markdown() {
    String result = goal.isEmpty() ? "" : goal + (met ? ": met" : ": **MISSED**");
    return "| " + title + " | " + measured + " | " + result + " |";
  }

  static String size(long bytes) {
    return bytes < 1_000_000
        ? String.format(Locale.US, "%.1f kB", bytes / 1e3)
        : String.format(Locale.US, "%.2f MB", bytes / 1e6);
  }

  static String seconds(Duration time) {
    return String.format(Locale.US, "%.2f s", time.toMillis() / 1e3);
  }
}
