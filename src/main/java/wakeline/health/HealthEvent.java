package wakeline.health;

import java.time.Instant;
import java.util.Optional;

/**
 * One entry of a gateway's history.
 *
 * @param key the same whenever the same event is seen again, so that it is kept once
 * @param until the end of a period, so far
 * @param watchdog which one fired, for a kill
 * @param details the stacks of a kill, or empty
 */
public record HealthEvent(
    String key,
    Kind kind,
    Instant at,
    Optional<Instant> until,
    String text,
    Optional<WatchdogKind> watchdog,
    String details) {

  /** The last two are periods, timed by our clock. The others are timed by the server's. */
  public enum Kind {
    BOOT,
    STOP,
    CRASH,
    WATCHDOG_KILL,
    WEDGED,
    BLIND
  }

  public static HealthEvent of(String key, Kind kind, Instant at, String text) {
    return new HealthEvent(key, kind, at, Optional.empty(), text, Optional.empty(), "");
  }

  public static HealthEvent kill(
      String key, WatchdogKind by, Instant at, String text, String stacks) {
    return new HealthEvent(
        key, Kind.WATCHDOG_KILL, at, Optional.empty(), text, Optional.of(by), stacks);
  }

  public boolean isFailure() {
    return kind == Kind.CRASH || kind == Kind.WATCHDOG_KILL;
  }

  static HealthEvent period(Kind kind, Instant from, Instant until, String text) {
    String key = kind + ":" + from.toEpochMilli();
    return new HealthEvent(key, kind, from, Optional.of(until), text, Optional.empty(), "");
  }
}
