package wakeline.loop;

import java.time.Duration;
import java.time.Instant;

/** The two kinds of time. Safe to read from any thread. */
public interface Clock {

  /** The machine's clocks. */
  static Clock system() {
    long origin = System.nanoTime();
    return new Clock() {
      @Override
      public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - origin);
      }

      @Override
      public Instant wall() {
        return Instant.now();
      }
    };
  }

  /**
   * Time since an arbitrary origin, for deadlines. It never steps back, and it stands still during
   * a suspend on Linux and macOS but not on Windows.
   */
  Duration elapsed();

  /** The calendar time. It counts a suspend everywhere, and may step either way. */
  Instant wall();
}
