package wakeline.ui.health;

import java.time.Duration;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** The overall health level, with how long it has lasted and its reason. */
record Headline(Badge badge, String message) {

  static Headline of(HealthSnapshot snapshot) {
    return snapshot
        .report()
        .map(report -> of(report, snapshot))
        .orElse(
            new Headline(Badge.neutral("Looking", Feather.EYE), "Reading the gateway's evidence."));
  }

  private static Headline of(HealthReport report, HealthSnapshot snapshot) {
    HealthLevel level = report.level();
    Badge badge = snapshot.badge(level);
    String length =
        report
            .process()
            .since()
            .map(since -> length(level, Duration.between(since, snapshot.serverNow())))
            .orElse("");
    ComponentStatus row = report.decisive();
    String message =
        row.component() == Component.GATEWAY_LOOP
            ? row.summary()
            : row.component().title() + ": " + row.summary();
    // Neither level is a fault in itself, so the alarm's title says why it is one here.
    List<Alarm> raised =
        snapshot.alarms().stream()
            .filter(alarm -> alarm.component() == Component.GATEWAY_LOOP && alarm.level() == level)
            .filter(_ -> level == HealthLevel.STOPPED || level == HealthLevel.RESTARTING)
            .toList();
    return new Headline(
        new Badge(badge.text() + length, badge.icon(), raised.isEmpty() ? badge.tone() : Tone.BAD),
        raised.isEmpty() ? message : raised.getFirst().title() + ". " + message);
  }

  /** A live process reports only its start, which does not say when it became unhealthy. */
  private static String length(HealthLevel level, Duration since) {
    return switch (level) {
      case RUNNING, STARTING, STOPPED, RESTARTING -> " for " + TimeText.duration(since);
      case CRASHED, WATCHDOG_KILLED, MISCONFIGURED -> ", down for " + TimeText.duration(since);
      case DEGRADED, WEDGED, UNKNOWN -> "";
    };
  }
}
