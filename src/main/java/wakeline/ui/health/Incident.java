package wakeline.ui.health;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import wakeline.health.HealthEvent;
import wakeline.health.WatchdogKind;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.TimeText;

/**
 * The last week's crashes, or its kills by one watchdog, which a relaunch would otherwise hide.
 *
 * @param watchdog the watchdog that fired, or empty for crashes
 * @param latest the time and the description of the newest event
 * @param stacks the stack dump of the newest event that left one, or empty
 */
record Incident(
    Optional<WatchdogKind> watchdog, Badge badge, String latest, String advice, String stacks) {
  private static final Duration MAX_AGE = Duration.ofDays(7);

  /** Leads to the setting that makes a watchdog wait longer. */
  record SettingLink(String label, String key) {}

  /** Returns the newest incident first. */
  static List<Incident> of(HealthSnapshot snapshot) {
    Instant now = snapshot.serverNow();
    return snapshot.history().stream()
        .filter(event -> event.watchdog().isPresent() || event.kind() == HealthEvent.Kind.CRASH)
        .filter(event -> event.at().isAfter(now.minus(MAX_AGE)))
        .collect(
            Collectors.groupingBy(HealthEvent::watchdog, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(events -> of(events, now))
        .toList();
  }

  private static Incident of(List<HealthEvent> events, Instant now) {
    HealthEvent newest = events.getFirst();
    String what =
        newest.watchdog().map(watchdog -> "Killed by the " + watchdog.title()).orElse("Crashed");
    String often = events.size() == 1 ? "once" : events.size() + " times";
    Badge kind = HealthBadges.of(newest.kind());
    return new Incident(
        newest.watchdog(),
        new Badge(what + " " + often + " in 7 days", kind.icon(), kind.tone()),
        "%s (%s). %s"
            .formatted(TimeText.date(newest.at()), TimeText.ago(newest.at(), now), newest.text()),
        newest.watchdog().map(WatchdogKind::advice).orElse(""),
        events.stream()
            .map(HealthEvent::details)
            .filter(it -> !it.isEmpty())
            .findFirst()
            .orElse(""));
  }

  /** Returns empty if the Watchdog pane has no setting that would have helped. */
  Optional<SettingLink> settingLink() {
    return watchdog.map(Incident::linkFor);
  }

  private static @Nullable SettingLink linkFor(WatchdogKind kind) {
    return switch (kind) {
      case LOOP -> new SettingLink("Loop watchdog settings", "gateway.loop_watchdog_max_strikes");
      case STARTUP ->
          new SettingLink("Startup watchdog settings", "gateway.startup_watchdog_timeout_seconds");
      case SUPERVISOR ->
          new SettingLink("systemd watchdog settings", "gateway.systemd_watchdog_seconds");
      case SHUTDOWN -> null;
    };
  }
}
