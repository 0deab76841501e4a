package wakeline.health;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import wakeline.loop.Clock;
import wakeline.loop.Durations;

/**
 * Tracks which alarms are active, and when each is next announced. It counts in elapsed time, so
 * that a night's sleep does not count as a night of failure. It lives on the core loop.
 */
final class AlarmState {
  /** This outlasts the reconnect after a wake, and a component that is slow to start. */
  private static final Duration GRACE_PERIOD = Duration.ofMinutes(1);

  /** This outlasts a supervisor's delay and a start of the gateway. */
  private static final Duration RELAUNCH_TIMEOUT = Duration.ofMinutes(2);

  private static final Duration REPEAT_BLIND = Duration.ofMinutes(15);
  private static final Duration REPEAT = Duration.ofHours(1);

  private record Active(Alarm alarm, Duration due) {}

  private List<Active> active = List.of();

  List<Alarm> alarms() {
    return active.stream().map(Active::alarm).toList();
  }

  /** Takes in a report, and returns the alarms that are due to be announced. */
  List<Alarm> update(HealthReport report, boolean shouldRun, Clock clock) {
    List<Active> next = new ArrayList<>();
    List<Alarm> toAnnounce = new ArrayList<>();
    Duration now = clock.elapsed();
    for (ComponentStatus it : alarming(report, shouldRun)) {
      Optional<Active> old = active.stream().filter(each -> isSame(each.alarm(), it)).findFirst();
      Instant since = old.map(each -> each.alarm().since()).orElse(clock.wall());
      var alarm =
          new Alarm(it.component(), it.level(), title(it), it.summary(), it.advice(), since);
      Duration due = old.map(Active::due).orElse(now.plus(gracePeriod(it)));
      if (Durations.reached(now, due)) {
        toAnnounce.add(alarm);
        due = now.plus(it.isBlind() ? REPEAT_BLIND : REPEAT);
      }
      next.add(new Active(alarm, due));
    }
    active = next;
    return toAnnounce;
  }

  /** Returns the alarm for a kill or a crash that was over before it could raise one of its own. */
  static Alarm missed(HealthEvent failure, HealthReport report, Instant now) {
    HealthLevel level =
        failure.watchdog().isEmpty() ? HealthLevel.CRASHED : HealthLevel.WATCHDOG_KILLED;
    String ago = Durations.format(Duration.between(failure.at(), report.serverTime()));
    String text = failure.text() + " The gateway service is running again.";
    String advice = failure.watchdog().map(WatchdogKind::advice).orElse("");
    return new Alarm(
        Component.GATEWAY_LOOP, level, title(level) + " " + ago + " ago", text, advice, now);
  }

  /** Unreadable evidence raises a single alarm, whichever component it belongs to. */
  private static boolean isSame(Alarm alarm, ComponentStatus status) {
    return alarm.level() == status.level()
        && (status.isBlind() || alarm.component() == status.component());
  }

  /** A blind status comes first. If the gateway is down, what depends on it raises no alarm. */
  private static List<ComponentStatus> alarming(HealthReport report, boolean shouldRun) {
    ComponentStatus gateway = report.gateway();
    boolean down =
        switch (gateway.level()) {
          case RUNNING, DEGRADED, UNKNOWN -> false;
          default -> true;
        };
    List<ComponentStatus> statuses =
        report.statuses().stream().filter(it -> !down || isIndependent(it, gateway)).toList();
    Stream<ComponentStatus> blind =
        Stream.concat(Stream.of(gateway), statuses.stream()).filter(it -> !down && it.isBlind());
    Stream<ComponentStatus> failing =
        statuses.stream()
            .filter(status -> fails(status, report, shouldRun))
            .sorted(Comparator.comparing(ComponentStatus::level).reversed());
    return Stream.concat(blind.limit(1), failing).toList();
  }

  /** A chat backend is a process of its own, and may run the scheduler of a stopped gateway. */
  private static boolean isIndependent(ComponentStatus status, ComponentStatus gateway) {
    return switch (status.component()) {
      case GATEWAY_LOOP, CHAT_BACKEND -> true;
      case SCHEDULER -> gateway.level() == HealthLevel.STOPPED;
      case LINK, PLATFORMS, MEMORY -> false;
    };
  }

  private static boolean fails(ComponentStatus status, HealthReport report, boolean shouldRun) {
    return switch (status.level()) {
      case RUNNING, STARTING, UNKNOWN -> false;
      case STOPPED -> shouldRun && status.component() == Component.GATEWAY_LOOP;
      case RESTARTING ->
          report.process().since().stream()
              .anyMatch(exit -> !report.serverTime().isBefore(exit.plus(RELAUNCH_TIMEOUT)));
      case DEGRADED, WEDGED, MISCONFIGURED, WATCHDOG_KILLED, CRASHED -> true;
    };
  }

  private static Duration gracePeriod(ComponentStatus status) {
    return switch (status.level()) {
      case UNKNOWN, DEGRADED, STOPPED -> GRACE_PERIOD;
      default -> Duration.ZERO;
    };
  }

  private static String title(ComponentStatus status) {
    if (status.isBlind()) {
      return switch (status.component()) {
        case LINK, GATEWAY_LOOP -> "Wakeline cannot see the gateway";
        case CHAT_BACKEND -> "Wakeline cannot see the chat server";
        case PLATFORMS -> "Wakeline cannot see your bots";
        case SCHEDULER -> "Wakeline cannot see your scheduled jobs";
        case MEMORY -> "Wakeline cannot see the gateway's memory";
      };
    }
    return switch (status.component()) {
      case GATEWAY_LOOP -> title(status.level());
      case LINK -> "The connection has a problem";
      case CHAT_BACKEND -> "Chat has a problem";
      case PLATFORMS -> "A bot is not working";
      case SCHEDULER ->
          status.level() == HealthLevel.DEGRADED
              ? "Scheduled jobs have a problem"
              : "Scheduled jobs are not running";
      case MEMORY -> "The gateway is low on memory";
    };
  }

  private static String title(HealthLevel level) {
    return switch (level) {
      case CRASHED -> "The gateway service crashed";
      case WATCHDOG_KILLED -> "A watchdog killed the gateway service";
      case RESTARTING -> "Nothing has restarted the gateway service";
      case STOPPED -> "The gateway service is stopped, and should be running";
      case WEDGED -> "The gateway service is frozen";
      case MISCONFIGURED -> "The gateway service cannot start";
      case RUNNING, STARTING, DEGRADED, UNKNOWN -> "The gateway service has a problem";
    };
  }
}
