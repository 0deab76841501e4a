package wakeline.hermes.health;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import wakeline.health.LogSource;
import wakeline.health.Watchdog;

/**
 * Kills by the loop watchdog in the gateway's log. Hermes 0.22 writes no dump for them, so after a
 * relaunch one line there is all that is left.
 */
final class LoggedKills {
  private static final String LOG = "gateway";
  private static final String FIRED =
      "CRITICAL gateway.shutdown_watchdog: Gateway event loop missed";
  private static final String BOOTED = "gateway.run: Starting Hermes Gateway";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS", Locale.ROOT);
  private static final int STAMP_CHARS = 23;
  private static final Duration ZONE_STEP = Duration.ofMinutes(15);
  private static final Duration FARTHEST_ZONE = Duration.ofHours(14);

  private LoggedKills() {}

  static List<Kill> read(LogSource logs, List<Run> runs) throws IOException {
    List<Instant> fired = stamps(logs, FIRED);
    if (fired.isEmpty()) {
      return List.of();
    }
    return offset(stamps(logs, BOOTED), runs).stream()
        .flatMap(offset -> fired.stream().map(stamp -> stamp.minus(offset)))
        .map(at -> new Kill("logs/gateway.log", Watchdog.LOOP, 0, at, ""))
        .toList();
  }

  /**
   * The log's times are local and name no zone. A boot is in both logs, moments apart, and the exit
   * log is in UTC, so the newest boot that pairs up gives the offset.
   */
  private static Optional<Duration> offset(List<Instant> boots, List<Run> runs) {
    for (Instant boot : boots.reversed()) {
      for (Run run : runs.reversed()) {
        Duration apart = Duration.between(run.startedAt(), boot);
        Duration lag = Duration.ofMillis(Math.floorMod(apart.toMillis(), ZONE_STEP.toMillis()));
        Duration offset = apart.minus(lag);
        if (lag.compareTo(Presence.IMPORTS) < 0 && offset.abs().compareTo(FARTHEST_ZONE) <= 0) {
          return Optional.of(offset);
        }
      }
    }
    return Optional.empty();
  }

  /** Read as if they were in UTC. The words must follow the stamp, or a chat could quote them. */
  private static List<Instant> stamps(LogSource logs, String words) throws IOException {
    return logs.tail(LOG, words).stream()
        .filter(line -> line.indexOf(words) > STAMP_CHARS)
        .filter(line -> line.substring(STAMP_CHARS, line.indexOf(words)).matches(" (INFO )?"))
        .flatMap(line -> stamp(line).stream())
        .toList();
  }

  private static Optional<Instant> stamp(String line) {
    try {
      return Optional.of(
          LocalDateTime.parse(line.substring(0, STAMP_CHARS), STAMP).toInstant(ZoneOffset.UTC));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
