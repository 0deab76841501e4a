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
record AlarmState(List<Active> active) {
  static final AlarmState NONE = new AlarmState(List.of());

  /** Outlasts the reconnect after a wake, and a part that lags at a boot. */
  static final Duration GRACE_PERIOD = Duration.ofMinutes(1);

  /** Outlasts a supervisor's pause and a boot. */
  static final Duration RELAUNCH_TIMEOUT = Duration.ofMinutes(2);

  static final Duration REPEAT_BLIND = Duration.ofMinutes(15);
  static final Duration REPEAT = Duration.ofHours(1);

  record Active(Alarm alarm, Duration due) {}

  record Step(AlarmState state, List<Alarm> toAnnounce) {}

  List<Alarm> alarms() {
    return active.stream().map(Active::alarm).toList();
  }

  Step after(HealthReport report, boolean shouldRun, Clock clock) {
    List<Active> next = new ArrayList<>();
    List<Alarm> toAnnounce = new ArrayList<>();
    Duration now = clock.elapsed();
    for (ComponentStatus status : alarming(report, shouldRun)) {
      Optional<Active> old = active.stream().filter(it -> isSame(it.alarm(), status)).findFirst();
      Instant since = old.map(it -> it.alarm().since()).orElse(clock.wall());
      var alarm =
          new Alarm(
              status.component(),
              status.level(),
              title(status),
              status.summary(),
              status.advice(),
              since);
      Duration due = old.map(Active::due).orElse(now.plus(gracePeriod(status)));
      if (Durations.reached(now, due)) {
        toAnnounce.add(alarm);
        due = now.plus(status.isBlind() ? REPEAT_BLIND : REPEAT);
      }
      next.add(new Active(alarm, due));
    }
    return new Step(new AlarmState(List.copyOf(next)), List.copyOf(toAnnounce));
  }

  /** The newest kill or crash among the news, if the gateway is back and so raises no alarm. */
  static Optional<Alarm> missed(List<HealthEvent> newEvents, HealthReport report, Instant now) {
    if (report.gateway().level().isWorseThan(HealthLevel.DEGRADED)) {
      return Optional.empty();
    }
    return newEvents.stream()
        .filter(HealthEvent::isFailure)
        .findFirst()
        .map(
            it -> {
              HealthLevel level =
                  it.watchdog().isEmpty() ? HealthLevel.CRASHED : HealthLevel.WATCHDOG_KILLED;
              String ago = Durations.format(Duration.between(it.at(), report.serverTime()));
              return new Alarm(
                  Component.GATEWAY_LOOP,
                  level,
                  title(level) + " " + ago + " ago",
                  it.text() + " It has been started again.",
                  it.watchdog().map(WatchdogKind::advice).orElse(""),
                  now);
            });
  }

  /** Blindness is one alarm, wherever it moves. */
  private static boolean isSame(Alarm alarm, ComponentStatus status) {
    return alarm.level() == status.level()
        && (status.isBlind() || alarm.component() == status.component());
  }

  /** Blindness first. A gateway that is down explains its other rows, which then raise nothing. */
  private static List<ComponentStatus> alarming(HealthReport report, boolean shouldRun) {
    ComponentStatus gateway = report.gateway();
    boolean down =
        switch (gateway.level()) {
          case RUNNING, DEGRADED, UNKNOWN -> false;
          default -> true;
        };
    List<ComponentStatus> statuses =
        report.statuses().stream()
            .filter(status -> !down || isIndependent(status, gateway))
            .toList();
    Stream<ComponentStatus> blind =
        down
            ? Stream.of()
            : Stream.concat(Stream.of(gateway), statuses.stream()).filter(ComponentStatus::isBlind);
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
    boolean isGateway = status.component() == Component.GATEWAY_LOOP;
    String component = status.component().title().toLowerCase(Locale.ROOT);
    if (status.isBlind()) {
      return "Wakeline cannot see the "
          + (isGateway || status.component() == Component.LINK ? "gateway" : component);
    }
    if (!isGateway) {
      return status.component().title() + ": " + status.level().title().toLowerCase(Locale.ROOT);
    }
    return title(status.level());
  }

  private static String title(HealthLevel level) {
    return switch (level) {
      case CRASHED -> "The gateway crashed";
      case WATCHDOG_KILLED -> "A watchdog killed the gateway";
      case RESTARTING -> "Nothing has restarted the gateway";
      case STOPPED -> "The gateway is stopped, and should be running";
      default -> "The gateway is " + level.word();
    };
  }
}
