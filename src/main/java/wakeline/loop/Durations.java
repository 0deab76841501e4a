package wakeline.loop;

import java.time.Duration;

/** The comparisons that {@link Duration} lacks. */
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
}
