package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/**
 * Which alarms are up, and when each is next announced. Patience runs on elapsed time, so that a
 * night's sleep does not count as a night of trouble.
 */
record Alarms(List<Raised> raised) {
  static final Alarms NONE = new Alarms(List.of());

  /** Outlasts the reconnect after a wake, and a part that lags at a boot. */
  static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Outlasts a supervisor's pause and a boot. */
  static final Duration RELAUNCH = Duration.ofMinutes(2);

  static final Duration REPEAT_BLIND = Duration.ofMinutes(15);
  static final Duration REPEAT = Duration.ofHours(1);

  record Raised(Alarm alarm, Duration due) {}

  record Step(Alarms alarms, List<Alarm> announce) {}

  List<Alarm> up() {
    return raised.stream().map(Raised::alarm).toList();
  }

  Step after(Report report, boolean shouldRun, Clock clock) {
    List<Raised> next = new ArrayList<>();
    List<Alarm> announce = new ArrayList<>();
    Duration now = clock.elapsed();
    for (Row row : alarming(report, shouldRun)) {
      Optional<Raised> old = raised.stream().filter(it -> isSame(it.alarm(), row)).findFirst();
      Instant since = old.map(it -> it.alarm().since()).orElse(clock.wall());
      var alarm =
          new Alarm(row.part(), row.verdict(), title(row), row.summary(), row.advice(), since);
      Duration due = old.map(Raised::due).orElse(now.plus(patience(row)));
      if (Durations.reached(now, due)) {
        announce.add(alarm);
        due = now.plus(row.isBlind() ? REPEAT_BLIND : REPEAT);
      }
      next.add(new Raised(alarm, due));
    }
    return new Step(new Alarms(List.copyOf(next)), List.copyOf(announce));
  }

  /** The newest kill or crash among the news, if the gateway is back and so raises no alarm. */
  static Optional<Alarm> missed(List<HealthEvent> news, Report report, Instant now) {
    if (report.row(Part.GATEWAY_LOOP).verdict().isWorseThan(Verdict.DEGRADED)) {
      return Optional.empty();
    }
    return news.stream()
        .filter(it -> it.watchdog().isPresent() || it.kind() == HealthEvent.Kind.CRASH)
        .findFirst()
        .map(
            it -> {
              Verdict verdict = it.watchdog().isEmpty() ? Verdict.CRASHED : Verdict.WATCHDOG_KILLED;
              String ago = Durations.format(Duration.between(it.at(), report.serverTime()));
              return new Alarm(
                  Part.GATEWAY_LOOP,
                  verdict,
                  title(verdict) + " " + ago + " ago",
                  it.text() + " It has been started again.",
                  it.watchdog().map(Watchdog::advice).orElse(""),
                  now);
            });
  }

  /** Blindness is one alarm, wherever it moves. */
  private static boolean isSame(Alarm alarm, Row row) {
    return alarm.verdict() == row.verdict() && (row.isBlind() || alarm.part() == row.part());
  }

  /** Blindness first. A gateway that is down explains its other rows, which then raise nothing. */
  private static List<Row> alarming(Report report, boolean shouldRun) {
    Row gateway = report.row(Part.GATEWAY_LOOP);
    boolean down =
        switch (gateway.verdict()) {
          case RUNNING, DEGRADED, UNKNOWN -> false;
          default -> true;
        };
    List<Row> rows =
        report.rows().stream().filter(row -> !down || standsApart(row, gateway)).toList();
    Stream<Row> blind =
        down ? Stream.of() : Stream.concat(Stream.of(gateway), rows.stream()).filter(Row::isBlind);
    Stream<Row> failing =
        rows.stream()
            .filter(row -> fails(row, report, shouldRun))
            .sorted(Comparator.comparing(Row::verdict).reversed());
    return Stream.concat(blind.limit(1), failing).toList();
  }

  /** A chat backend is a process of its own, and may run the scheduler of a stopped gateway. */
  private static boolean standsApart(Row row, Row gateway) {
    return switch (row.part()) {
      case GATEWAY_LOOP, CHAT_BACKEND -> true;
      case SCHEDULER -> gateway.verdict() == Verdict.STOPPED;
      case LINK, PLATFORMS, MEMORY -> false;
    };
  }

  private static boolean fails(Row row, Report report, boolean shouldRun) {
    return switch (row.verdict()) {
      case RUNNING, STARTING, UNKNOWN -> false;
      case STOPPED -> shouldRun && row.part() == Part.GATEWAY_LOOP;
      case RESTARTING ->
          report.life().since().stream()
              .anyMatch(exit -> !report.serverTime().isBefore(exit.plus(RELAUNCH)));
      case DEGRADED, WEDGED, MISCONFIGURED, WATCHDOG_KILLED, CRASHED -> true;
    };
  }

  private static Duration patience(Row row) {
    return switch (row.verdict()) {
      case UNKNOWN, DEGRADED, STOPPED -> PATIENCE;
      default -> Duration.ZERO;
    };
  }

  private static String title(Row row) {
    boolean whole = row.part() == Part.GATEWAY_LOOP;
    String part = row.part().title().toLowerCase(Locale.ROOT);
    if (row.isBlind()) {
      return "Wakeline cannot see the " + (whole || row.part() == Part.LINK ? "gateway" : part);
    }
    if (!whole) {
      return row.part().title() + ": " + row.verdict().title().toLowerCase(Locale.ROOT);
    }
    return title(row.verdict());
  }

  private static String title(Verdict verdict) {
    return switch (verdict) {
      case CRASHED -> "The gateway crashed";
      case WATCHDOG_KILLED -> "A watchdog killed the gateway";
      case RESTARTING -> "Nothing has restarted the gateway";
      case STOPPED -> "The gateway is stopped, and should be running";
      default -> "The gateway is " + verdict.word();
    };
  }
}
