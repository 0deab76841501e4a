package wakeline.ui.health;

import java.time.Duration;
import java.util.List;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.Alarm;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;

/** The overall verdict, with how long it has stood and why. */
record Headline(Badge badge, String message) {

  static Headline of(HealthSnapshot snapshot) {
    return snapshot
        .report()
        .map(report -> of(report, snapshot))
        .orElse(
            new Headline(Badge.neutral("Looking", Feather.EYE), "Reading the gateway's evidence."));
  }

  private static Headline of(Report report, HealthSnapshot snapshot) {
    Verdict level = report.verdict();
    Badge badge = snapshot.badge(level);
    String length =
        report
            .life()
            .since()
            .map(since -> length(level, Duration.between(since, snapshot.serverNow())))
            .orElse("");
    Row row = report.decisive();
    String message =
        row.part() == Part.GATEWAY_LOOP ? row.summary() : row.part().title() + ": " + row.summary();
    // Neither state is trouble in itself, so the alarm has to say what makes it so.
    List<Alarm> raised =
        snapshot.alarms().stream()
            .filter(alarm -> alarm.part() == Part.GATEWAY_LOOP && alarm.verdict() == level)
            .filter(_ -> level == Verdict.STOPPED || level == Verdict.RESTARTING)
            .toList();
    return new Headline(
        new Badge(badge.text() + length, badge.icon(), raised.isEmpty() ? badge.tone() : Tone.BAD),
        raised.isEmpty() ? message : raised.getFirst().title() + ". " + message);
  }

  /** A living process's time is that of its start, which says nothing of when it fell ill. */
  private static String length(Verdict level, Duration since) {
    return switch (level) {
      case RUNNING, STARTING, STOPPED, RESTARTING -> " for " + TimeText.duration(since);
      case CRASHED, WATCHDOG_KILLED, MISCONFIGURED -> ", down for " + TimeText.duration(since);
      case DEGRADED, WEDGED, UNKNOWN -> "";
    };
  }
}
