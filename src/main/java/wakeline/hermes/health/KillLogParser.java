package wakeline.hermes.health;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import wakeline.health.WatchdogKind;
import wakeline.health.log.LogSource;
import wakeline.hermes.health.evidence.GatewayRun;
import wakeline.hermes.health.evidence.ProcessPresence;
import wakeline.hermes.health.evidence.WatchdogKill;

/**
 * Finds kills by the loop watchdog in the gateway's log. Hermes 0.22 writes no dump for them, so
 * after a relaunch one line there is all that is left.
 */
final class KillLogParser {
  private static final String LOG = "gateway";
  private static final String FIRED =
      "CRITICAL gateway.shutdown_watchdog: Gateway event loop missed";
  private static final String BOOTED = "gateway.run: Starting Hermes Gateway";
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS", Locale.ROOT);
  private static final int STAMP_CHARS = 23;
  private static final int NEIGHBOURS = 8;
  private static final long UNPAIRED = ProcessPresence.MAX_IMPORT_TIME.toMillis();

  /** These are all the quarter hours from UTC-12 to UTC+14. */
  private static final List<Duration> OFFSETS =
      IntStream.rangeClosed(-48, 56).mapToObj(step -> Duration.ofMinutes(15L * step)).toList();

  private KillLogParser() {}

  /** No kill can have come after {@code latest}. */
  static List<WatchdogKill> read(LogSource logs, List<GatewayRun> runs, Instant latest)
      throws IOException {
    List<Instant> fired = stamps(logs, FIRED);
    if (fired.isEmpty()) {
      return List.of();
    }
    List<Instant> boots = stamps(logs, BOOTED);
    var starts = new TreeSet<>(runs.stream().map(GatewayRun::startedAt).toList());
    return fired.stream()
        .flatMap(stamp -> time(stamp, boots, starts, latest).stream())
        .map(at -> new WatchdogKill("logs/gateway.log", WatchdogKind.LOOP, 0, at, ""))
        .toList();
  }

  /**
   * Finds the UTC offset of the log, whose times are local and name no zone. Each boot is also in
   * the exit log, in UTC and moments earlier. Since clocks change, the offset must pair up the boot
   * nearest to the kill, and the neighbouring boots decide among the offsets that do.
   */
  private static Optional<Instant> time(
      Instant stamp, List<Instant> boots, NavigableSet<Instant> starts, Instant latest) {
    List<Instant> near =
        boots.stream()
            .sorted(comparing(boot -> Duration.between(boot, stamp).abs()))
            .limit(NEIGHBOURS)
            .toList();
    return OFFSETS.stream()
        .filter(offset -> !near.isEmpty() && !stamp.minus(offset).isAfter(latest))
        .filter(offset -> lag(near.getFirst().minus(offset), starts) < UNPAIRED)
        .min(
            comparingLong(
                offset -> near.stream().mapToLong(boot -> lag(boot.minus(offset), starts)).sum()))
        .map(stamp::minus);
  }

  /** Returns the milliseconds from the start before a boot's line to that line. */
  private static long lag(Instant boot, NavigableSet<Instant> starts) {
    Instant start = starts.floor(boot.plusMillis(1));
    return start == null ? UNPAIRED : Math.min(UNPAIRED, Duration.between(start, boot).toMillis());
  }

  /** Reads times as if in UTC. The words must follow the stamp, or a chat could quote them. */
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
